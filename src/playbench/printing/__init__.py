"""PDFs and deck images."""
