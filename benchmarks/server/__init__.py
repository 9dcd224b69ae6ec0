"""The server's speed targets; see docs/development/speed.md."""
