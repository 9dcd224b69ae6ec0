"""Club nights, tournaments and matches. Each table is an ordinary game; this stores who sat where."""
