"""How long users wait: every feature at every door, on a small input and on one ten times as large."""
