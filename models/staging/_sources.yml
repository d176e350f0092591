sources:
  - name: raw
    description: What `pqwh ingest` loaded. Every row has the `file_id` of the file it came from.
    tables:
      - {name: files, description: "One row per distinct file content."}
      - {name: lattes_cvs, description: "One row per CV file, older versions included."}
      - {name: lattes_affiliations, description: "One row per employment link in a CV file."}
      - {name: lattes_items, description: "One row per countable item in a CV file, papers apart."}
      - {name: lattes_papers, description: "One row per journal article or full conference paper in a CV file."}
      - {name: cnpq_grants, description: "One row per PQ or DT grant in a list."}
      - {name: cnpq_payments, description: "One row per distinct PQ or DT line in a payment file."}
      - {name: fapesp_grants, description: "One row per grant or scholarship in a BV export."}
      - {name: fapesp_outcomes, description: "One row per count of publications, or per paper."}
      - {name: openalex_queries, description: "One row per query that `pqwh fetch` began."}
      - {name: link_decisions, description: "One row per link that the user settled."}
      - {name: openalex_works, description: "One row per work in a file, older records included."}
      - {name: openalex_sources, description: "One row per journal or other venue in a file."}
      - {name: openalex_citations, description: "One row per citation made before 2012."}
      - {name: openalex_removals, description: "One row per deleted or merged id."}
