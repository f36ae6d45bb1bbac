"""The table's pages in a real Chromium."""

from playwright.sync_api import expect
from support.serving import PATIENCE, until

PHONE = (390, 720)
expect.set_options(timeout=PATIENCE * 1000)


class Devices:
    """Browsers that share nothing. Starting one is slow, so each is wiped and used again."""

    def __init__(self, browser):
        self._browser, self._idle, self._busy, self.errors = browser, [], [], []

    def _new(self):
        page, errors = self._browser.new_context().new_page(), self.errors
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.on("dialog", lambda box: errors.append(box.message))
        return page, page.context.new_cdp_session(page)

    def open(self, url, width=1280, height=800, motion="reduce"):
        page, tools = self._idle.pop() if self._idle else self._new()
        self._busy.append((page, tools))
        origin = "/".join(url.split("/")[:3])
        tools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion=motion)
        page.goto(url)
        return page

    def put_away(self):
        """Returns what their consoles complained of."""
        for page, _ in self._busy:
            page.unroute_all(behavior="ignoreErrors")
            page.goto("about:blank")
        self._idle += self._busy
        errors, self.errors[:], self._busy = self.errors.copy(), [], []
        # The browser reports each try to reach a server that is restarting.
        return [error for error in errors if not error.startswith("WebSocket connection to")]


def link(server, made, *tokens):
    return f"{server.url}/match/{made['match']}#{'&'.join(tokens or made['tokens'])}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def take_turns(server, made, pages, moves):
    def steps():
        return server.stored(made)[1].steps

    for _ in range(moves):
        before = steps()
        page = until(lambda: next((p for p in pages if p.locator(".pb-lit").count()), None))
        page.locator(".pb-lit:not(.pb-card), .pb-card.pb-lit").first.press("Enter")
        until(lambda before=before: steps() > before)
