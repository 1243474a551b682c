"""The heuristic bot's rules of thumb, on the board and with the cards."""
