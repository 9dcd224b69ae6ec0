"""There are no accounts: whatever is kept has two unguessable links, one to keep it and one to watch it."""
