"""A shared game on one device: finding its table, the lobby, and play."""
