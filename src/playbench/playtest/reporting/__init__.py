"""Plans a playtest, and gathers what it showed into a report."""
