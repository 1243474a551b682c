"""How programs play Thebes, and advise on it."""
