-- A bare A, B or C before 2025 may belong to the five-level scale of 2023, where it means more.
{{ config(severity='warn') }}
select grants.*
from {{ ref('stg_cnpq__grants') }} as grants
left join {{ ref('levels') }} as levels on grants.level_code = levels.code
where
    grants.level_code is not null
    and (levels.code is null or year(grants.start_date) < levels.first_start_year)
