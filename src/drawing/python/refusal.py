"""How a reader turns its input down."""


class RefusalError(Exception):
    """Says what is wrong with the input, and how the user can mend it."""
