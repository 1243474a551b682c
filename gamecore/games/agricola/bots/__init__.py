"""How programs play Agricola, and advise on it."""
