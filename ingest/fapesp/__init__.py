"""FAPESP's Biblioteca Virtual exports, and the grants' outcomes."""

from pqwh.ingest.fapesp.reader import FAPESP

__all__ = ["FAPESP"]
