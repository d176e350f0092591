"""The database: its location, raw tables and dbt build."""
