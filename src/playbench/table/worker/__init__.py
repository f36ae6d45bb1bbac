"""What runs in the worker processes: everything that calls a designer's code."""
