"""The server's speed targets; see docs/speed.md."""
