with papers as (
    select * from {{ ref('int_papers') }}
),

works as (
    select * from {{ ref('int_works') }}
),

work_authors as (
    select
        works.work_id,
        any_value(list_transform(
            records.authorships, lambda one: {{ surname('one.name') }}
        )) as surnames
    from works
    inner join {{ ref('stg_openalex__works') }} as records
        on works.file_id = records.file_id and works.record_id = records.work_id
    group by works.work_id
),

work_dois as (
    select
        work_id,
        unnest(dois) as doi
    from works
),

paper_edges as (
    select
        publication_id,
        year,
        unnest({{ title_edges('title_key') }}) as edge
    from papers
    where title_key <> ''
),

work_edges as (
    select
        work_edges_by_year.work_id,
        work_edges_by_year.edge,
        unnest([
            work_edges_by_year.year - 1, work_edges_by_year.year, work_edges_by_year.year + 1
        ]) as year
    from (
        select
            work_id,
            year,
            unnest({{ title_edges('title_key') }}) as edge
        from works
    ) as work_edges_by_year
),

pairs as (
    select
        papers.publication_id,
        work_dois.work_id,
        true as has_doi
    from papers
    inner join work_dois on papers.doi = work_dois.doi
    union
    select
        paper_edges.publication_id,
        work_edges.work_id,
        false as has_doi
    from paper_edges
    inner join work_edges
        on paper_edges.edge = work_edges.edge and paper_edges.year = work_edges.year
),

titles_compared as (
    select
        pairs.*,
        papers.lattes_id,
        papers.year,
        papers.position,
        papers.kind,
        papers.kind = works.kind as is_same_kind,
        works.kind = 'preprint' as is_preprint,
        abs(papers.year - works.year) as years_apart,
        works.dois[1] = papers.doi as is_own_doi,
        len(works.dois) > 0 as work_has_doi,
        works.cited_by_count,
        papers.authors,
        length(papers.title_key) as title_length,
        case
            when papers.title_key = works.title_key then 1
            -- Either side may leave out a subtitle, or add a translation.
            when
                least(length(papers.title_key), length(works.title_key)) >= 25
                and (
                    contains(papers.title_key, works.title_key)
                    or contains(works.title_key, papers.title_key)
                )
                then 0.9
            else
                1 - levenshtein(papers.title_key, works.title_key)
                / greatest(length(papers.title_key), length(works.title_key))
        end as likeness
    from pairs
    inner join papers on pairs.publication_id = papers.publication_id
    inner join works on pairs.work_id = works.work_id
),

authors_compared as (
    select
        titles_compared.* exclude (authors),
        len(list_filter(
            titles_compared.authors,
            lambda one: list_contains(work_authors.surnames, {{ surname('one') }})
        )) / nullif(least(len(titles_compared.authors), len(work_authors.surnames)), 0)
            as author_overlap
    from titles_compared
    inner join work_authors on titles_compared.work_id = work_authors.work_id
    where titles_compared.has_doi or titles_compared.likeness >= 0.9
),

-- A DOI needs one more sign, since some are mistyped or belong to a whole proceedings.
-- A title needs its authors, and a short one such as "Editorial" needs all to agree.
best_per_paper as (
    select * from authors_compared
    where
        case
            when has_doi then likeness >= 0.6 or author_overlap > 0
            -- A repository's copy of an article has none of the article's citations.
            when is_preprint and not work_has_doi and kind = 'journal' then false
            when title_length < 25 then author_overlap >= 1 and years_apart = 0 and is_same_kind
            else author_overlap >= 0.5
        end
    qualify row_number() over (
        partition by publication_id
        order by
            has_doi desc,
            has_doi and is_own_doi desc,
            is_preprint asc,
            is_same_kind desc,
            likeness desc,
            work_has_doi desc,
            years_apart asc,
            cited_by_count desc,
            work_id asc
    ) = 1
)

-- A work counts once for a person. Their earliest paper keeps it, or a later one could
-- change a past year.
select
    publication_id,
    work_id,
    if(has_doi, 'doi', 'title') as match_method
from best_per_paper
qualify row_number() over (
    partition by lattes_id, work_id
    order by year asc, has_doi desc, is_same_kind desc, likeness desc, position asc
) = 1
