"""What rules call, and the turn loop that calls them."""
