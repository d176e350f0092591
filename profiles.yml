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
        # In DuckDB 2.0.1 this optimizer drops rows from a filter with EXISTS under an OR.
        disabled_optimizers: statistics_propagation
        # DuckDB spills to disk past this, where by default it would take most of the machine.
        memory_limit: "{{ env_var('PQWH_MEMORY', '3GB') }}"
