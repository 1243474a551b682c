"""Trains the nets of the coach by self-play. See docs/coach.md."""
