"""Helping WeasyPrint to find Pango."""

import os
import sys

# Homebrew on Apple Silicon and on Intel, MacPorts, and the system's own, which setting the variable would hide.
MACOS_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib")


def add_macos_folders() -> None:
    """macOS drops the variable whenever one of its own shells starts a program, so it is set from inside."""
    if sys.platform == "darwin":
        given = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":")
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(dict.fromkeys(filter(None, [*given, *MACOS_FOLDERS])))
