"""What differs between two playtests, and whether it is more than noise."""
