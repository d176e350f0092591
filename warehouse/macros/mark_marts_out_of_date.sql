{#- Emptied rather than dropped, since dbt remembers which tables exist when it starts. -#}
{% macro mark_marts_out_of_date() %}
    {% set built = execute and adapter.get_relation(target.database, target.schema, 'source_files') %}
    {% if built %}
        delete from {{ built }}
    {% endif %}
{% endmacro %}
