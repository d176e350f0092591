"""The FAPESP study: whether a grant's productivity can be predicted at its start."""
