{#- The only definition of the raw tables. Python renders it too, so it uses no dbt feature. -#}
{% macro create_raw_tables() %}
create schema if not exists raw;

create table if not exists raw.format as select 1 as version;

select error('This warehouse has a newer format than this release reads. Upgrade pqwh.')
from raw.format where version > 1;

create table if not exists raw.files (
    file_id varchar not null,
    source varchar not null,
    path varchar not null,
    size_bytes bigint not null,
    modified_at timestamp not null,
    loaded_at timestamp not null,
    area varchar,
    notices varchar[] not null,
    scope varchar
);

create table if not exists raw.inputs (
    source varchar not null,
    path varchar not null,
    area varchar
);

create table if not exists raw.locations (
    source varchar not null,
    path varchar not null,
    stamp varchar not null,
    file_id varchar not null
);

create table if not exists raw.forgotten (
    fingerprint varchar not null,
    is_personal boolean not null
);

create table if not exists raw.lattes_cvs (
    file_id varchar not null,
    format varchar not null,
    lattes_id varchar,
    name varchar not null,
    orcid varchar,
    updated_at timestamp not null,
    first_doctorate_year integer,
    citation_names varchar[] not null,
    areas varchar[] not null
);

create table if not exists raw.lattes_affiliations (
    file_id varchar not null,
    position integer not null,
    institution varchar not null,
    acronym varchar,
    start_year integer,
    end_year integer
);

create table if not exists raw.lattes_items (
    file_id varchar not null,
    position integer not null,
    kind varchar not null,
    start_year integer,
    end_year integer,
    title varchar not null,
    context_hash bigint not null,
    country varchar,
    office varchar,
    is_pq_grant boolean not null
);

create table if not exists raw.lattes_papers (
    file_id varchar not null,
    position integer not null,
    kind varchar not null,
    year integer,
    title varchar not null,
    doi varchar,
    venue varchar,
    issn varchar,
    authors varchar[] not null,
    author_ids varchar[] not null,
    owner_position integer
);

create table if not exists raw.cnpq_grants (
    file_id varchar not null,
    position integer not null,
    place varchar not null,
    name varchar not null,
    lattes_id varchar,
    modality varchar not null,
    level varchar,
    area varchar,
    institution varchar,
    start_date date not null,
    end_date date,
    status varchar
);

create table if not exists raw.cnpq_payments (
    file_id varchar not null,
    year integer not null,
    process varchar not null,
    name varchar not null,
    lattes_id varchar,
    modality varchar not null,
    level varchar,
    area varchar,
    institution varchar,
    acronym varchar,
    state varchar,
    start_date date,
    end_date date
);

create table if not exists raw.link_decisions (
    file_id varchar not null,
    position integer not null,
    name varchar not null,
    institution varchar,
    start_year integer,
    lattes_id varchar
);

create table if not exists raw.openalex_works (
    file_id varchar not null,
    work_id varchar not null,
    updated_at timestamp,
    retrieved_at timestamp,
    dois varchar[] not null,
    title varchar,
    year integer,
    types varchar[] not null,
    source_id varchar,
    source_type varchar,
    field_id integer,
    cited_by_count integer,
    counts_by_year struct(year integer, cited_by_count integer)[],
    is_top_decile boolean,
    authorships struct(
        author_id varchar, name varchar, orcid varchar, institutions varchar[], countries varchar[]
    )[],
    awards struct(funder_id varchar, number varchar)[]
);

create table if not exists raw.openalex_sources (
    file_id varchar not null,
    source_id varchar not null,
    updated_at timestamp,
    name varchar,
    country varchar,
    mean_citedness double
);

create table if not exists raw.openalex_citations (
    file_id varchar not null,
    citing_id varchar not null,
    cited_id varchar not null,
    year integer not null
);

create table if not exists raw.openalex_removals (
    file_id varchar not null,
    removed_id varchar not null,
    merged_into varchar,
    removed_on date
);

create table if not exists raw.openalex_queries (
    step varchar not null,
    keys varchar[] not null,
    next_cursor varchar,
    asked_at timestamp not null
);

create table if not exists raw.fapesp_grants (
    file_id varchar not null,
    position integer not null,
    process varchar not null,
    modality varchar not null,
    investigator varchar not null,
    institution varchar,
    major_area varchar,
    area varchar,
    subarea varchar,
    subjects varchar[],
    associates varchar[],
    foreign_partners varchar[],
    start_date date not null,
    end_date date
);

create table if not exists raw.fapesp_outcomes (
    file_id varchar not null,
    position integer not null,
    process varchar not null,
    publications integer not null,
    published_on date,
    counted_on date
);
{% endmacro %}
