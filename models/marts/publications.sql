select
    publication_id,
    lattes_id,
    kind,
    year,
    title,
    doi,
    null::varchar as openalex_id,
    venue,
    issn,
    authors,
    owner_position as author_position,
    file_id
from {{ ref('int_papers') }}
