models:
  - name: researchers
    description: One row per person with a CV, from their newest CV.
    columns:
      - name: lattes_id
        description: '{{ doc("lattes_id") }}'
        data_tests: [unique, not_null]
      - {name: name, description: Full name as in the CV.}
      - {name: orcid, description: "ORCID iD, without the URL."}
      - {name: first_doctorate_year, description: Year of the first completed doctorate.}
      - {name: areas, description: The CNPq areas that the CV lists as areas of work.}
      - {name: cv_updated_on, description: The day on which the owner last updated the CV.}
      - {name: cv_format, description: "`xml` or `html`."}
      - name: undated_items
        description: Items and papers with no valid year. They are in no other mart.
      - &file_id {name: file_id, description: '{{ doc("file_id") }}'}

  - name: activities
    description: >
      One row per counted CV item and criterion that counts it. A paper has a row for each
      of its criteria. Repeats and the productivity grant itself are left out.
    data_tests:
      - unique_together:
          arguments: {columns: [lattes_id, criterion, position]}
    columns:
      - &researcher
        name: lattes_id
        description: '{{ doc("lattes_id") }}'
        data_tests:
          - not_null
          - relationships:
              arguments: {to: ref('researchers'), field: lattes_id}
      - {name: criterion, description: The criterion in the `criteria` table.}
      - {name: start_year, description: "The item's year, or the first year of a period."}
      - name: end_year
        description: The last year of a period. An open one runs to the CV's last update.
      - {name: is_open, description: True if the CV gives the period no end.}
      - {name: title, description: "The item's title, or the journal or agency served."}
      - *file_id
      - {name: position, description: "The item's place among the file's items, or its papers."}

  - name: publications
    description: One row per person and journal article or full conference paper, without repeats.
    columns:
      - name: publication_id
        description: The row's key. It changes when a newer CV is loaded.
        data_tests: [unique]
      - *researcher
      - {name: kind, description: "`journal` or `conference`."}
      - {name: year, description: Year of publication.}
      - {name: title, description: Title as in the CV.}
      - {name: doi, description: "The CV's DOI, in lower case and without a URL."}
      - {name: openalex_id, description: The matching OpenAlex work. NULL if there is none.}
      - {name: match_method, description: "How that work was found: `doi` or `title`."}
      - {name: venue, description: The journal or the event.}
      - {name: issn, description: "The journal's ISSN, without the hyphen."}
      - name: authors
        description: Citation names in the order of authorship. A saved page shows at most 20.
      - name: author_position
        description: The person's place in `authors`, from 1. NULL if they are not found there.
      - *file_id

  - name: coauthorships
    description: One row per person, co-author and year.
    data_tests:
      - unique_together:
          arguments: {columns: [lattes_id, coauthor, year]}
    columns:
      - *researcher
      - name: coauthor
        description: The co-author's last surname and first initial, as in `SILVA, J`.
      - {name: year, description: Year of publication.}
      - {name: papers, description: Papers that they published together in that year.}
      - name: coauthor_lattes_id
        description: The co-author's Lattes id, if that year's papers link to exactly one.

  - name: source_files
    description: One row per loaded file, as of the last build.
    columns:
      - name: file_id
        description: The first 32 hex digits of the SHA-256 of the file's content.
        data_tests: [unique, not_null]
      - {name: source, description: "The `pqwh ingest` command that loaded it."}
      - {name: path, description: "Where it was first found. `!` leads into a zip."}
      - {name: size_bytes, description: Size of the content.}
      - {name: modified_at, description: "When the file, or the zip that held it, last changed."}
      - {name: loaded_at, description: When it was loaded.}
      - {name: area, description: The area given with `--area`.}
      - {name: notices, description: What the reader skipped or did not understand.}
      - {name: scope, description: "For a snapshot's file, a fingerprint of what was taken from it."}
