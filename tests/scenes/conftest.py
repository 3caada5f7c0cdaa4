"""These tests run the program as those of the command line do."""

from tests.cli.conftest import amble, examples

__all__ = ["amble", "examples"]
