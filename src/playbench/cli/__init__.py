"""The command line: one thin module a command."""

from playbench.cli.app import main

__all__ = ["main"]
