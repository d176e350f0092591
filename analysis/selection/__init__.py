"""Block selection on arrays. Nothing here knows of CVs or of the database."""
