{#- Each window's first and last year, as years before the reference year. -#}
{% macro windows() %}
    {{ return({'last5': (4, 0), 'prior5': (9, 5), 'earlier': (none, 10)}) }}
{% endmacro %}

{#- Whether the period from `first` to `last` overlaps a window of the reference year. -#}
{% macro in_window(window, year, first, last=none) -%}
    {%- set opens, closes = windows()[window] -%}
    ({{ first }} <= {{ year }} - {{ closes }}
    {%- if opens is not none %} and {{ last or first }} >= {{ year }} - {{ opens }}{% endif %})
{%- endmacro %}

{#- The years in a window. The open-ended one starts at the researcher's first paper. -#}
{% macro window_length(window, year, first_paper_year) -%}
    {%- set opens, closes = windows()[window] -%}
    {%- if opens is none -%}
        greatest({{ year }} - {{ closes }} - {{ first_paper_year }} + 1, 1)
    {%- else -%}
        {{ opens - closes + 1 }}
    {%- endif -%}
{%- endmacro %}

{% macro current_year() -%}
    year(current_date)
{%- endmacro %}
