"""Every query about tournaments."""
