"""Scores Preference, Hearts and Bleaktrick. Only the names listed here are public."""

from referee.reasons import Impossible, Invalid, Refusal
from referee.record import read_record, replay

__all__ = ["Impossible", "Invalid", "Refusal", "read_record", "replay"]
