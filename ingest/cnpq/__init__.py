"""CNPq's grant lists and payment files."""

from pqwh.ingest.cnpq.grant_lists import Grant, read_grants, read_list
from pqwh.ingest.cnpq.link_decisions import LINKS
from pqwh.ingest.cnpq.payments import read_payments
from pqwh.ingest.loading import Source

CNPQ = Source("cnpq", ["cnpq_grants", "cnpq_payments"], read_list, stream=read_payments)

__all__ = ["CNPQ", "LINKS", "Grant", "read_grants"]
