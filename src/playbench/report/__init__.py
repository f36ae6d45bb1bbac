"""Shows a playtest's result: on a page, in the terminal and as a spreadsheet."""
