"""What a table adds for a game on a real board: unseen cards, misplays and corrections."""
