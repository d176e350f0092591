pqwh:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('PQWH_DB', '') or 'pqwh.duckdb' }}"
      # DuckDB already spreads each query over every core.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        storage_compatibility_version: v1.0.0
