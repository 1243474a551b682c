"""The subcommands of `gamecore`, one to a module."""
