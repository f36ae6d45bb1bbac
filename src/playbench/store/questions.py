"""What a player is asked after a game, at the table and on paper alike."""

# By the name of the review's field that holds the answer.
QUESTIONS = {
    "challenge": "What was the most challenging part of the game?",
    "surprise": "Which moment surprised you most?",
    "changes": "Which rules would you add, change or remove?",
    "impression": "What is your overall impression?",
    "why": "Would you play again, and why?",
}
# The last question also takes a rating, which is kept as `again`.
RATINGS = range(1, 6)
LOWEST, HIGHEST = "Never", "Right now"
