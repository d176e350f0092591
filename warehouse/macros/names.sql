{#- Lower case, no accents, and single spaces in place of punctuation. -#}
{% macro fold(text) -%}
    trim(regexp_replace(lower(strip_accents({{ text }})), '[^\pL\pN]+', ' ', 'g'))
{%- endmacro %}

{#- The words of a person's name, without the particles that lists add and drop. -#}
{% macro name_words(name) -%}
    string_split(trim(regexp_replace(
        ' ' || {{ fold(name) }} || ' ', ' (?:(?:d[aeio]s?|e) )+', ' ', 'g'
    )), ' ')
{%- endmacro %}

{% macro name_key(name) -%}
    array_to_string({{ name_words(name) }}, ' ')
{%- endmacro %}

{#-
    'SILVA, J' for 'da Silva Jr., João', 'SILVA, J. P.' and 'João P. Silva' alike.
    It uses this one spelling only: resolving it against other papers would let a later
    paper change an earlier year's features.
-#}
{% macro author_key(name) -%}
    {%- set surnames -%}
        regexp_replace({{ fold("split_part(" ~ name ~ ", ',', 1)") }}, ' (jr|junior|filho|neto|sobrinho)$', '')
    {%- endset -%}
    {%- set given -%}
        {{ fold("coalesce(nullif(trim(split_part(" ~ name ~ ", ',', 2)), ''), " ~ name ~ ")") }}
    {%- endset -%}
    upper(split_part({{ surnames }}, ' ', -1) || ', ' || left({{ given }}, 1))
{%- endmacro %}

{#- CNPq writes both 'Ciência da Computação' and 'Ciências da Computação'. -#}
{% macro area_key(area) -%}
    regexp_replace({{ fold(area) }}, 's\b', '', 'g')
{%- endmacro %}

{#- Lists give an acronym ('USP', 'FEA/USP') or a name. NULL if either side is unknown. -#}
{% macro same_institution(listed, name, acronym) -%}
    (
        contains(' ' || {{ name }} || ' ', ' ' || {{ listed }} || ' ')
            and ({{ listed }} = {{ name }} or not contains({{ listed }}, ' '))
        or contains(' ' || {{ listed }} || ' ', ' ' || coalesce({{ acronym }}, '?') || ' ')
        or starts_with(coalesce({{ acronym }}, '?') || ' ', {{ listed }} || ' ')
    )
{%- endmacro %}
