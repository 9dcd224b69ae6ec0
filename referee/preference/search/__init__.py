"""The search behind `referee.preference.solver`. Read `layouts` first, then `proofs` and `tree`."""
