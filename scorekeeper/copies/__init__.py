"""Where two copies of a game or a company meet: what travels, the merge, and the one importer."""
