"""A table of priorities, found by an evolution strategy. It suits engines and economies."""
