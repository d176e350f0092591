with grants as (
    select * from {{ ref('stg_cnpq__grants') }}
),

links as (
    select * from {{ ref('int_grant_links') }}
),

levels as (
    select * from {{ ref('levels') }}
),

entries as (
    select
        grants.*,
        links.lattes_id,
        links.link_method,
        coalesce(
            links.lattes_id,
            grants.listed_lattes_id,
            concat(grants.name_key, '@', {{ fold('grants.institution') }})
        ) || ':' || grants.start_date as grant_key
    from grants
    inner join links on grants.entry_id = links.entry_id
    where grants.modality = 'PQ'
),

-- Lists of different dates show one grant with different ends, since grants get extended.
latest as (
    select
        * exclude (area),
        first_value(area ignore nulls) over newest_first as area
    from entries
    window newest_first as (
        partition by grant_key
        order by level_code is null, end_date desc, file_modified_at desc, entry_id asc
        rows between unbounded preceding and unbounded following
    )
    qualify row_number() over newest_first = 1
)

select
    left(md5(latest.grant_key), 16) as award_id,
    latest.lattes_id,
    latest.name,
    latest.area,
    latest.institution,
    levels.level,
    levels.scale,
    year(latest.start_date)::integer as start_year,
    year(latest.end_date)::integer as end_year,
    year(latest.start_date)::integer - 1 as reference_year,
    latest.start_date,
    latest.end_date,
    latest.status,
    latest.link_method,
    latest.listed_lattes_id,
    latest.file_id,
    latest.place
from latest
left join levels on latest.level_code = levels.code
order by latest.name, latest.start_date
