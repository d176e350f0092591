"""The error that commands show without a traceback."""


class PqwhError(Exception):
    """Something the user can put right. The message says what and how."""
