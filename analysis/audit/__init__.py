"""The PQ audit: which of the official criteria go with the level of a grant."""
