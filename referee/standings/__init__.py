"""Points, order and ties over many games, for a company and a tournament alike."""
