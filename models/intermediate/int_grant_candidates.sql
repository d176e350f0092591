with grants as (
    select * from {{ ref('stg_cnpq__grants') }}
),

cvs as (
    select * from {{ ref('int_current_cvs') }}
),

affiliations as (
    select * from {{ ref('stg_lattes__affiliations') }}
),

namesakes as (
    select
        grants.entry_id,
        cvs.lattes_id,
        cvs.file_id as cv_file_id,
        {{ fold('grants.institution') }} as institution_key,
        case
            when len(cvs.areas) > 0
                then list_contains(
                    list_transform(cvs.areas, lambda cv_area: {{ area_key('cv_area') }}),
                    {{ area_key('grants.area') }}
                )
        end as area_agrees
    from grants
    inner join cvs on grants.name_key = cvs.name_key
    -- A list that gives an id has ruled out everyone who has another.
    where grants.listed_lattes_id is null or starts_with(cvs.lattes_id, 'noid-')
)

select
    namesakes.entry_id,
    namesakes.lattes_id,
    namesakes.area_agrees,
    bool_or(
        {{ same_institution(
            'namesakes.institution_key', 'affiliations.institution_key', 'affiliations.acronym_key'
        ) }}
    ) as institution_agrees
from namesakes
left join affiliations on namesakes.cv_file_id = affiliations.file_id
group by all
