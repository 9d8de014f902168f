"""Uses the page as a person does, over a network that a test can spoil."""

import json
import re

from playwright.sync_api import expect

UNTIL_IDLE = """() => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("the page stays busy")), 60000);
  const look = () => document.querySelector("main[aria-busy=false]") ? resolve() : setTimeout(look, 4);
  look();
})"""
MARKS = """rows => rows.map((row) => [...row.querySelectorAll(".tile")].map(
  (tile) => [...tile.querySelectorAll(".part")].map((part) => `${part.textContent}:${part.dataset.mark}`).join(" ")))"""
NOT_FOR_USERS = re.compile(
    r"page\.[a-z]|undefined|NaN|\{\w+\}|xinhua|friendly|miti (serve|import)| --[a-z]|`|\b[a-z]{2,}[1-4]\b"
)
TAPS = {"absent": 0, "elsewhere": 1, "exact": 2}


class Tab:
    def __init__(self, context, errors):
        self.page = context.new_page()
        self.errors = errors
        self.page.on("pageerror", lambda error: errors.append(error))
        self.page.on("console", self._note)
        self.find = self.page.locator

    def _note(self, message):
        # The page shows a failed request; any other complaint is a fault.
        if "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def open(self, screen):
        self.page.goto(f"./#{screen}")
        self.find(f"main.{screen}").wait_for()
        return self.idle()

    def another(self, screen):
        return Tab(self.page.context, self.errors).open(screen)

    def reload(self):
        self.page.reload()
        return self.idle()

    def idle(self):
        self.page.evaluate(UNTIL_IDLE)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, target, times=1):
        """The taps of one call are a double tap. Those of two are not, as a key comes between."""
        target = self.button(target).last if isinstance(target, str) else target
        self.page.bring_to_front()
        self.page.keyboard.press("Shift")
        if times == 1:
            target.click()
            return self
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        mouse = self.page.context.new_cdp_session(self.page)
        start = self.page.evaluate("Date.now()") / 1000
        # The page has answered before the next tap, which is stamped 150 ms later however slow the machine is.
        for index in range(times):
            click = {**point, "button": "left", "clickCount": 1}
            for kind in ["mousePressed", "mouseReleased"]:
                event = {**click, "type": kind, "timestamp": start + 0.15 * index}
                mouse.send("Input.dispatchMouseEvent", event)
            self.idle()
        return self

    def press(self, target, times=1):
        return self.tap(target, times).idle()

    def type(self, text):
        self.page.get_by_role("textbox").fill(text)
        self.page.keyboard.press("Enter")
        return self

    def send(self, text):
        return self.type(text).idle()

    def choose(self, label, value):
        self.page.get_by_label(label, exact=True).select_option(value)
        return self.idle()

    def go_to(self, screen):
        self.page.bring_to_front()
        self.find(f'nav a[href="#{screen}"]').click()
        expect(self.find(f'nav a[href="#{screen}"][aria-current]')).to_be_visible()
        return self.idle()

    def shows(self, text):
        """It is on the screen without scrolling, and all else is in a user's words."""
        expect(self.page.get_by_text(text).last).to_be_in_viewport(ratio=0.99)
        assert not NOT_FOR_USERS.search(self.find("body").inner_text())
        return self

    def sees(self, selector):
        expect(self.find(selector).last).to_be_in_viewport(ratio=0.99)
        return self

    def saved(self, name):
        return json.loads(self.page.evaluate(f"localStorage['miti.1.{name}']"))

    def call(self, name, **request):
        reply = self.page.request.post(f"/api/{name}", data=request)
        assert reply.ok, reply.text()
        return reply.json()

    def words(self):
        return self.find("main [data-word]").evaluate_all(
            "items => items.map((item) => item.dataset.word)"
        )

    def marks(self, rows=".row:not(.pending)"):
        """For each row, each tile as `y:absent an:absent 研:absent 2:elsewhere`."""
        return self.find(rows).evaluate_all(MARKS)

    def pending_word(self):
        return "".join(self.find(".pending .part.char").all_inner_texts())

    def copy_marks(self, answer, symbols="pinyin"):
        """Taps in the marks that the game would give the pending guess."""
        request = {"guess": self.pending_word(), "answer": answer, "symbols": symbols}
        for place, tile in enumerate(self.call("wordle/mark", **request)["tiles"]):
            *sounds, tone, char = tile["parts"]
            parts = self.find(".pending .tile").nth(place).locator(".part")
            for index, part in enumerate([*sounds, char, tone]):
                if char["mark"] != "exact" or part is char:
                    taps = TAPS[part["mark"]]
                    if taps:
                        parts.nth(index).click(click_count=taps)
        return self

    def guess(self, word, answer="画蛇添足"):
        """Enters a row of the solver, truthfully marked."""
        self.press("换词").send(word).copy_marks(answer)
        return self.press("确认这一行")

    def spoil(self, name, fault):
        """Does `fault` to each request of this name, until the function that it returns is called."""
        pattern = re.compile(f"/api/{name}($|\\?)")
        self.page.route(pattern, fault)
        return lambda: self.page.unroute(pattern, fault)

    def hold(self, name):
        """Lets miti answer, and keeps the answers back until the function that it returns is called."""
        held = []
        is_holding = [True]

        def keep(route):
            reply = route.fetch()
            if is_holding:
                held.append((route, reply))
            else:
                route.fulfill(response=reply)

        def release():
            while not held:
                self.page.evaluate("0")
            is_holding.clear()
            for route, reply in held:
                route.fulfill(response=reply)
            return self.idle()

        self.spoil(name, keep)
        return release


def cut(route):
    route.abort()


def lose_answer(route):
    route.fetch()
    route.abort()


def refuse(status, code):
    error = {"code": code, "message": "run `miti import --download x` on xinhua"}
    return lambda route: route.fulfill(status=status, json={"error": error})
