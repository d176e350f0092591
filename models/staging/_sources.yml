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
