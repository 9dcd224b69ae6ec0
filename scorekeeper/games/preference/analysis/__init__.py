"""Looking back at a deal: what could have been made, whether it was sound, and how to play well."""
