with grants as (
    select * from {{ ref('stg_cnpq__grants') }}
),

cvs as (
    select * from {{ ref('int_current_cvs') }}
),

candidates as (
    select * from {{ ref('int_grant_candidates') }}
),

-- A name alone is enough only if nothing is known against it.
plausible as (
    select
        entry_id,
        lattes_id,
        coalesce(institution_agrees, false) as by_institution,
        coalesce(area_agrees, false) as by_area
    from candidates
    where
        institution_agrees
        or area_agrees
        or (institution_agrees is null and area_agrees is null)
),

-- A namesake drops out only when another has all of their evidence and more.
unbeaten as (
    select plausible.*
    from plausible
    anti join plausible as rival
        on
            plausible.entry_id = rival.entry_id
            and plausible.by_institution <= rival.by_institution
            and plausible.by_area <= rival.by_area
            and (plausible.by_institution < rival.by_institution or plausible.by_area < rival.by_area)
),

by_name as (
    select
        entry_id,
        count(*) as people,
        min(lattes_id) as lattes_id,
        bool_and(by_institution) as by_institution,
        bool_and(by_area) as by_area
    from unbeaten
    group by entry_id
),

judged as (
    select
        grants.entry_id,
        coalesce(cvs.lattes_id, by_name.lattes_id) as lattes_id,
        case
            when cvs.lattes_id is not null then 'id'
            when by_name.people > 1 then 'ambiguous'
            -- The list has namesakes at other institutions, and this CV could be any of them.
            when
                by_name.people = 1
                and not by_name.by_institution
                and count(distinct grants.institution) over (
                    partition by grants.file_id, grants.name_key
                ) > 1
                then 'ambiguous'
            when by_name.people = 1
                then concat_ws(
                    '+',
                    'name',
                    if(by_name.by_institution, 'institution', null),
                    if(by_name.by_area, 'area', null)
                )
            when grants.entry_id in (select candidates.entry_id from candidates) then 'conflicting'
            else 'no_cv'
        end as link_method
    from grants
    left join cvs on grants.listed_lattes_id = cvs.lattes_id
    left join by_name on grants.entry_id = by_name.entry_id
)

select
    entry_id,
    if(link_method = 'ambiguous', null, lattes_id) as lattes_id,
    link_method
from judged
