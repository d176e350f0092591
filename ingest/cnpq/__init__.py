"""CNPq's lists of productivity grants."""

from pqwh.ingest.cnpq.grant_lists import CNPQ, Grant, read_grants

__all__ = ["CNPQ", "Grant", "read_grants"]
