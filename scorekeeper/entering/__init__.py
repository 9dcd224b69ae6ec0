"""An entry form in a stored game: where its entry belongs, and the ways out of a conflict with another phone."""
