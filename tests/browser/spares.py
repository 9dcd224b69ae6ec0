"""Browser contexts that serve one test after another.

A new one starts a renderer process, which has compiled no script and loaded no font. That is a third of a short test.
"""

from urllib.parse import urlsplit


class Spare:
    """A context whose blank first page keeps its process alive. Each test opens pages of its own beside that."""

    def __init__(self, context):
        self.context, self._blank, self._origins = context, context.new_page(), set()
        self._session = context.new_cdp_session(self._blank)
        context.on("page", lambda page: page.on("framenavigated", self._note_origin))

    def _note_origin(self, frame):
        if (address := urlsplit(frame.url)).netloc:
            self._origins.add(f"{address.scheme}://{address.netloc}")

    def wipe(self):
        """Make it as good as new, but for its cached files. Returns whether that could be done."""
        # Playwright has no way to take a clock out again.
        if self._blank.is_closed() or self._blank.evaluate("'__pwClock' in window"):
            return False
        for page in self.context.pages[1:]:
            page.close()
        self.context.unroute_all()
        self.context.set_offline(False)
        self.context.clear_permissions()
        self.context.clear_cookies()
        while self._origins:
            stores = "local_storage,indexeddb,cache_storage"
            self._session.send("Storage.clearDataForOrigin", {"origin": self._origins.pop(), "storageTypes": stores})
        return True
