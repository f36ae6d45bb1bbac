"""A view as HTML and SVG."""
