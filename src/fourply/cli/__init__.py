"""The `fourply` command. Only this package prints or exits."""

from fourply.cli.app import main

__all__ = ["main"]
