"""How programs play Civilization, and advise on it."""
