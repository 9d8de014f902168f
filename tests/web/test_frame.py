"""What holds on every screen: starting, failing, settings and saved state."""

import json
from pathlib import Path

import pytest
from driver import cut, refuse
from playwright.sync_api import expect

EARLIER = json.loads((Path(__file__).parent / "saved-by-d10b491.json").read_text())


def test_the_language_and_the_colours_follow_the_browser_until_they_are_chosen(visit):
    tab = visit("play", locale="en-GB").shows("Tries left: 10")
    expect(tab.find("html")).to_have_css("color-scheme", "light")
    tab.page.emulate_media(color_scheme="dark")
    expect(tab.find("body")).to_have_css("background-color", "rgb(23, 25, 26)")
    tab.page.get_by_role("textbox").fill("一心")
    tab.press("Light or dark").choose("语言 Language", "zh").reload().shows(
        "还剩 10 次"
    )
    expect(tab.find("html")).to_have_css("color-scheme", "light")
    expect(tab.page.get_by_role("textbox")).to_have_value("一心")


def test_a_reader_in_taiwan_gets_traditional_characters_and_can_switch_in_mid_game(
    visit,
):
    tab = visit("play", {"play": {"answer": "披头散发"}}, locale="zh-TW").shows(
        "還剩 10 次"
    )
    tab.send("畫蛇添足").choose("语言 Language", "zh").shows("还剩 9 次")
    tab.choose("语言 Language", "zh-TW").send("披頭散髮").shows("2 次猜中").shows(
        "頭髮"
    )
    assert "".join(tab.find(".part.char").all_inner_texts()) == "畫蛇添足披頭散髮"


def test_each_failure_is_named_and_can_be_retried(visit):
    tab = visit("lookup")
    for fault, words, text in [
        (refuse(500, "damaged-data"), "miti 出了问题", "马"),
        (refuse(429, "overloaded"), "玩的人太多", "牛"),
        (refuse(401, "missing-token"), "网址已经失效", "羊"),
        (lambda route: route.fulfill(status=502, body="Bad gateway"), "连不上", "鸡"),
    ]:
        mend = tab.spoil("find", fault)
        assert tab.send(text).shows(words).words() == []
        mend()
        tab.page.evaluate("document.querySelector('.trouble button')?.click()")
        expect(tab.find(".idiom").first).to_contain_text(text)
    tab.spoil("catalogue", refuse(401, "missing-token"))
    tab.choose("语言 Language", "en").shows("网址已经失效").shows("查成语")


def test_an_answer_that_never_comes_is_asked_for_again(visit):
    tab = visit(None)
    tab.page.clock.install()
    tab.open("lookup")
    requests = []
    tab.spoil(
        "find", lambda route: route.fallback() if requests else requests.append(route)
    )
    tab.type("画蛇添足").page.clock.run_for(11_000)
    assert tab.shows("迟迟没有回应").press("重试").words() == ["画蛇添足"]


@pytest.mark.parametrize("file", ["api/catalogue*", "ui/words.js", "styles/tiles.css"])
def test_a_page_that_does_not_load_says_so_and_offers_a_retry(visit, file):
    tab = visit(None)
    tab.page.route(f"**/{file}", cut, times=1 if "." in file else None)
    tab.page.goto("/#play")
    expect(tab.page.get_by_text("could not be loaded")).to_be_visible()
    tab.page.unroute(f"**/{file}")
    tab.page.evaluate("document.querySelector('#fallback-retry').click()")
    tab.shows("还剩 10 次")


def test_a_fault_of_the_page_is_not_blamed_on_the_server(visit):
    tab = visit("solve", {"solve": {"rows": 7}})
    expect(tab.find("main")).to_contain_text("页面自己出错了：TypeError")
    tab.press("清空这一页").shows("建议猜这个")
    tab.page.evaluate("setTimeout(() => { throw new RangeError('at large') })")
    tab.shows("页面自己出错了：RangeError: at large")
    tab.page.route(
        "**/main.js",
        lambda route: route.fulfill(content_type="text/javascript", body="a ?! b"),
    )
    tab.page.reload()
    expect(tab.find("#fallback .if-script")).to_contain_text("SyntaxError")
    expect(tab.find("#fallback .if-script")).to_be_visible()
    assert tab.errors
    tab.errors.clear()


def test_it_plays_where_storage_is_refused(visit):
    tab = visit(None)
    tab.page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) {
          Object.defineProperty(window, name, { get() { throw new Error("denied"); } });
        }"""
    )
    tab.open("play").send("研经铸史").go_to("solve").go_to("play").shows("还剩 9 次")


def test_what_an_earlier_page_saved_opens_whole(visit):
    tab = visit("solve", EARLIER, locale="en-GB")
    expect(tab.find("html")).to_have_css("color-scheme", "dark")
    solver = EARLIER["solve"]
    expected = [
        [
            " ".join(
                f"{part['text']}:{part['mark'] or 'unknown'}"
                for part in [*sounds, char, tone]
            )
            for *sounds, tone, char in (tile["parts"] for tile in row["tiles"])
        ]
        for row in [*solver["rows"], solver["pending"]]
    ]
    assert tab.marks(".row") == expected and tab.words()[0] == "画蛇添足"
    expect(tab.button("删除提示 蛇")).to_be_visible()
    expect(tab.page.get_by_label("严格模式")).to_be_checked()
    assert (
        tab.choose("标音", "zhuyin").reload().choose("标音", "pinyin").marks(".row")
        == expected
    )

    # Its repeated guess no longer costs a try.
    tab.go_to("play").shows("还剩 8 次").shows("答案里有")
    tab.send(EARLIER["play"]["answer"]).shows("3 次猜中").shows("用了 2 个提示")
    assert tab.go_to("solitaire").words()[:2] == ["一心一意", "意气风发"]
    assert tab.press("悔棋").reload().words() == ["一心一意"]
    assert tab.go_to("lookup").words() == EARLIER["lookup"]["chain"]
