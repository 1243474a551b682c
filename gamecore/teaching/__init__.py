"""What teaches the games, without widgets."""
