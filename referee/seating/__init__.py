"""Plans of who sits where, made from plain values. `plans` is the way in."""
