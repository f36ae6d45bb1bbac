"""Runs a designer's rules where they can be stopped: in other processes, or on a cluster."""
