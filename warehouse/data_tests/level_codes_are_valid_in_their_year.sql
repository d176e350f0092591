-- A bare A, B or C before 2025 may belong to the five-level scale of 2023, where it means more.
{{ config(severity='warn') }}
select grants.*
from {{ ref('int_grant_entries') }} as grants
left join {{ ref('levels') }} as levels on grants.level_code = levels.code
where
    grants.level_code is not null
    and (levels.code is null or grants.start_year < levels.first_start_year)
