"""Readers of each source: bytes in, typed records out."""
