#!/usr/bin/env python
"""Django's own commands. Only `runserver` turns debugging on by itself."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("SCOREKEEPER_DEBUG", "1")
    execute_from_command_line()
