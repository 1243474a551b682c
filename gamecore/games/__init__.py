"""The games. Each registers itself through an entry point; none imports another."""
