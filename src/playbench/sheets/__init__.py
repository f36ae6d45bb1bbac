"""Card lists from spreadsheets."""
