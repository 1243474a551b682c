"""From a file as someone saved it to a graph. Every format becomes a `Table`, and every table a `Draft`."""
