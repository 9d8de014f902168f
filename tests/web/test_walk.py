"""A seeded random walk over taps, tabs, reloads and a failing network. Nothing that was entered may be lost."""

import random

import pytest
from driver import cut, lose_answer, refuse
from playwright.sync_api import expect

NEXT_MARK = {
    "unknown": "absent",
    "absent": "elsewhere",
    "elsewhere": "exact",
    "exact": "absent",
}
WORDS = [
    "研经铸史",
    "春风得意",
    "一心一意",
    "马到成功",
    "守株待兔",
    "信口开河",
    "纸上谈兵",
    "杯弓蛇影",
]
STEPS = 36


class Walk:
    """Holds what each screen must show, and takes one step at a time."""

    def __init__(self, tab, seed):
        self.random = random.Random(seed)
        self.tab = tab.guess("春风得意")
        self.other = tab.another("solve")
        self.board = tab.marks()
        self.guesses = []
        self.chain = tab.go_to("solitaire").press("开始").words()

    def on(self, screen):
        return (
            self.tab if self.tab.page.url.endswith(screen) else self.tab.go_to(screen)
        )

    def despite_a_failure(self, act):
        fault = self.random.choice([None, cut, lose_answer, refuse(503, "busy")])
        mend = fault and self.tab.spoil(".*", fault)
        act()
        if mend:
            mend()
            self.tab.page.evaluate("dispatchEvent(new Event('online'))")
            expect(self.tab.idle().find(".trouble")).to_be_hidden()

    def tap_a_part(self):
        tab = self.on("solve")
        row, place = self.random.randrange(len(self.board)), self.random.randrange(4)
        before = self.board[row][place].split()
        index = self.random.randrange(len(before))
        part = (
            tab.find(".row")
            .nth(row)
            .locator(".tile")
            .nth(place)
            .locator(".part")
            .nth(index)
        )
        is_char = index == len(before) - 2
        # A character goes all the way round, which must leave its tile as it was.
        for _ in range(3 if is_char else 1):
            self.despite_a_failure(lambda: tab.press(part))
        if not is_char:
            text, mark = before[index].split(":")
            before[index] = f"{text}:{NEXT_MARK[mark]}"
            self.board[row][place] = " ".join(before)

    def add_a_row(self):
        tab = self.on("solve")
        if len(self.board) < 3:
            tab.press(tab.find(".pending .row-caption button")).send(
                self.random.choice(WORDS)
            )
            self.board += tab.marks(".pending")
            self.despite_a_failure(lambda: tab.press("确认这一行", times=2))

    def discard_and_undo(self):
        tab = self.on("solve")
        rows = [tab.button("删除").nth(row) for row in range(len(self.board))]
        tab.press(
            self.random.choice([*rows, "重新开始"]), times=self.random.choice([1, 2])
        )
        assert len(tab.marks()) in (0, len(self.board) - 1)
        tab.press(tab.find(".undo"))

    def respell_and_back(self):
        tab = self.on("solve").choose("标音", self.random.choice(["zhuyin", "xiaohe"]))
        tab.press(tab.find(".sounds .part").first).choose("标音", "pinyin")

    def guess(self):
        tab = self.on("play")
        word = self.random.choice(WORDS)
        self.despite_a_failure(lambda: tab.send(word))
        self.guesses += [word] * (word not in self.guesses)

    def move(self):
        tab = self.on("solitaire")
        word = tab.call("game/hint", game=tab.saved("solitaire")["game"], seed=1)[
            "idiom"
        ]
        self.despite_a_failure(lambda: tab.send(word))
        assert tab.words()[:-1] == [*self.chain, word]
        self.chain = tab.words()

    def take_back(self):
        if len(self.chain) > 1:
            tab = self.on("solitaire")
            self.despite_a_failure(lambda: tab.press("悔棋", times=2))
            self.chain = self.chain[:-2]

    def change_tabs(self):
        self.tab, self.other = self.other, self.tab
        self.tab.reload()

    def check(self):
        tab = self.tab.idle()
        screen = tab.page.url.split("#")[1]
        if screen == "solve":
            assert tab.marks() == self.board
        elif screen == "play":
            assert "".join(tab.find(".part.char").all_inner_texts()) == "".join(
                self.guesses
            )
        else:
            assert tab.words() == self.chain


@pytest.mark.parametrize("seed", [1])
def test_a_random_walk_loses_nothing(visit, seed):
    walk = Walk(visit("solve", {"play": {"answer": "画蛇添足"}}), seed)
    kinds = [
        walk.add_a_row,
        walk.discard_and_undo,
        walk.respell_and_back,
        walk.take_back,
        walk.change_tabs,
    ]
    kinds += 2 * [walk.tap_a_part, walk.guess, walk.move]
    for step in walk.random.choices(kinds, k=STEPS):
        step()
        walk.check()
    for screen in ["solve", "play", "solitaire"]:
        walk.on(screen).reload()
        walk.check()
    assert walk.guesses and len(walk.board) > 1
