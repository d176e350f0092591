"""OpenAlex works, sources and citations, from files, snapshots and the API."""
