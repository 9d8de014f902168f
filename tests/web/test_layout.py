"""Every screen fits, in both languages. MITI_SCREENSHOTS names a folder for pictures of them, light and dark."""

import itertools
import json
import os
from hashlib import md5
from pathlib import Path

from driver import NOT_FOR_USERS, cut
from playwright.sync_api import expect

FOLDER = os.environ.get("MITI_SCREENSHOTS")
LEAST_TARGET = 30
SMALL_TARGETS = """least => [...document.querySelectorAll("#page :is(button, a, select, label)")]
  .filter((target) => { const { width, height } = target.getBoundingClientRect(); return Math.min(width, height) < least; })
  .map((target) => target.outerHTML)"""


def speak(tab, language):
    settings = json.dumps({"language": language})
    tab.page.evaluate(
        f"localStorage['miti.1.settings'] = '{settings}'; dispatchEvent(new Event('storage'))"
    )
    expect(tab.find("html")).to_have_attribute(
        "lang", {"en": "en", "zh": "zh-Hans"}[language]
    )


def look(tab, name):
    for language in ["en", "zh"]:
        speak(tab, language)
        assert not NOT_FOR_USERS.search(tab.find("body").inner_text()), name
        widths = [1100, 320, 390] if FOLDER else [320]
        for width, scheme in itertools.product(
            widths, ["dark", "light"] if FOLDER else ["light"]
        ):
            tab.page.set_viewport_size({"width": width, "height": 720})
            tab.page.emulate_media(color_scheme=scheme)
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= width, (
                name
            )
            assert tab.page.evaluate(SMALL_TARGETS, LEAST_TARGET) == [], name
            if FOLDER:
                path = Path(FOLDER) / f"{name}-{width}-{language}-{scheme}.png"
                tab.page.screenshot(path=path, animations="disabled")


def test_every_screen_fits_a_narrow_phone(visit):
    tab = visit("solve", {"play": {"answer": "画蛇添足"}})
    look(tab, "solve-start")
    look(tab.guess("春风得意"), "solve")
    tab.press("换词").send("庄强双窗")
    look(tab.choose("标音", "zhuyin"), "solve-zhuyin")
    tab.choose("标音", "pinyin").find(".chances").scroll_into_view_if_needed()
    look(tab, "solve-advice")

    tab.go_to("play").send("研经铸史").send("庄强双窗").press("提示").send("abcd")
    look(tab, "play")
    look(tab.choose("标音", "zhuyin"), "play-zhuyin")
    look(tab.choose("标音", "pinyin").send("画蛇添足"), "play-won")

    look(tab.go_to("solitaire").choose("接法", "tone"), "solitaire-setup")
    tab.press("开始").press("提示").press(tab.find(".notice.good button")).press("接")
    look(tab.press("提示"), "solitaire")
    look(tab.press("认输").press("复盘"), "solitaire-review")

    look(tab.go_to("lookup").send("马"), "lookup")
    look(tab.press(tab.find("[data-word=马到成功] button")), "entry")
    look(tab.press("从它开始接龙"), "chain")
    look(tab.send("功亏一篑").press("生成接龙"), "no-chain")
    look(tab.press("分类").choose("主题", "春天").send("画舌添足"), "kinds")
    look(tab.go_to("more"), "more")
    tab.open("scan").page.get_by_role("textbox").fill("我们要再接再励，别画蛇添足。")
    look(tab.press("检查"), "scan")
    look(tab.open("quiz"), "quiz-setup")
    look(tab.press("开始").press(tab.find(".choices button").first), "quiz")
    look(
        tab.open("crossword").choose("成语数", "12").press("开始").press("提示"),
        "crossword",
    )
    look(tab.open("fill").press("试个例子"), "fill")
    look(tab.open("endgame").press("开始").press("能接哪些"), "endgame")
    look(tab.open("paper").choose("内容", "list"), "paper")
    look(tab.open("hand").send(md5(b"2m3m4m0p6p7p7s8s1z1z1z7z7z").hexdigest()), "hand")
    tab.go_to("lookup").spoil("find", cut)
    look(tab.send("牛"), "unreachable")
