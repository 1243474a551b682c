"""Carries a screen to a page and its commands back: in a notebook widget, or through a server."""
