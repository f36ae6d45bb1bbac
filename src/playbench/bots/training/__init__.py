"""What the three learners share."""
