"""Keeps game links, which are the only keys to a game, out of the log."""

import logging
import re


class HideLinks(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = re.sub(r"/g/[\w-]+", "/g/…", record.getMessage()), ()
        return True
