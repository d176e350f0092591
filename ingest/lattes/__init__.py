"""Lattes CVs, as exported XML or as saved pages."""

from pqwh.ingest.lattes.reader import LATTES, read_cv

__all__ = ["LATTES", "read_cv"]
