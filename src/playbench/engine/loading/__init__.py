"""From a designer's files to a game that is ready to start."""
