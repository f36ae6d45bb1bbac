"""The rules API and what runs it. Standard library only."""
