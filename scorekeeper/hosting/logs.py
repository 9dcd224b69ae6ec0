"""Keeps the links of games, companies and moves, which are their only keys, out of the log."""

import logging

from scorekeeper.links.prefixes import SECRET_LINK


class HideLinks(logging.Formatter):
    """A formatter and not a filter, so that it sees tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"/\g<prefix>/…", super().format(record))
