{{ config(post_hook="{{ describe_feature_columns() }}") }}
{% set criteria = windowed_criteria() %}

with person_years as (
    select * from {{ ref('int_person_years') }}
),

researchers as (
    select * from {{ ref('researchers') }}
),

windowed as (
    select * from {{ ref('int_windowed_counts') }}
    union all by name
    select * from {{ ref('int_windowed_ratios') }}
    union all by name
    select * from {{ ref('int_windowed_citations') }}
    union all by name
    select * from {{ ref('int_windowed_works') }}
),

pivoted as (
    select
        {% for criterion in criteria %}
            {% for window in windows() %}
                max({{ window }}) filter (where criterion = '{{ criterion.criterion }}')
                    as {{ criterion.criterion }}_{{ window }},
            {% endfor %}
        {% endfor %}
        lattes_id,
        year
    from windowed
    group by lattes_id, year
)

select
    person_years.lattes_id,
    person_years.year,
    person_years.year > year(researchers.cv_updated_on) as is_cv_stale,
    {% for criterion in criteria %}
        {% for window in windows() %}
            {% set column = criterion.criterion ~ '_' ~ window %}
            {{ measured(criterion, 'pivoted.' ~ column, 'researchers.cv_format') }} as {{ column }},
        {% endfor %}
    {% endfor %}
    case
        when researchers.first_doctorate_year <= person_years.year
            then person_years.year - researchers.first_doctorate_year
    end as years_since_doctorate
from person_years
inner join researchers on person_years.lattes_id = researchers.lattes_id
left join pivoted
    on person_years.lattes_id = pivoted.lattes_id and person_years.year = pivoted.year
