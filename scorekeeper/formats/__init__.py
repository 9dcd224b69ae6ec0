"""How each locale writes a date. Django finds these modules through FORMAT_MODULE_PATH."""
