"""What is on the table, who can see it, and how it is copied."""
