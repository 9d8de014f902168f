"""Each job of the page, in Chromium, at the size of a phone and of a desktop."""

import openpyxl
from conftest import HOSTILE
from playwright.sync_api import expect

TAPS = {"absent": 0, "elsewhere": 1, "exact": 2}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def send(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")


def pending_word(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    return "".join(page.locator(".pending .part.char").all_inner_texts())


def copy_marks(page, answer, symbols="pinyin"):
    """Taps in the marks that the game would give the pending guess."""
    request = {"guess": pending_word(page), "answer": answer, "symbols": symbols}
    tiles = page.request.post("/api/wordle/mark", data=request).json()["tiles"]
    row = page.locator(".row").count() - 1
    for place, tile in enumerate(tiles):
        is_exact = tile["parts"][-1]["mark"] == "exact"
        for index, part in enumerate(tile["parts"]):
            if not is_exact or part["channel"] == "char":
                for _ in range(TAPS[part["mark"]]):
                    page.locator(f'[data-key="{row}-{place}-{index}"]').click()


def solve(page, answer, symbols="pinyin"):
    for _ in range(10):
        word = pending_word(page)
        copy_marks(page, answer, symbols)
        press(page, "确认这一行")
        if word == answer:
            break
    expect(page.get_by_text("猜中了！")).to_be_visible()


def test_a_wordle_is_solved_by_tapping_and_survives_a_reload(page, look):
    page.goto("/")
    look("solve-start")
    press(page, "换词")
    send(page, "春风得意")
    expect(page.locator(".pending .part.char").first).to_have_text("春")
    copy_marks(page, "画蛇添足")
    press(page, "确认这一行")
    expect(page.locator(".word", has_text="画蛇添足")).to_contain_text(
        "比喻做了多余的事"
    )
    look("solve")
    board = page.locator(".board").inner_html()
    page.reload()
    look("solve")
    assert page.locator(".board").inner_html() == board
    solve(page, "画蛇添足")
    look("solve-won")


def test_zhuyin_is_solved_in_the_dark(page, look):
    page.emulate_media(color_scheme="dark")
    page.goto("/")
    page.get_by_label("标音", exact=True).select_option("zhuyin")
    expect(page.locator(".part.symbol").first).to_be_visible()
    copy_marks(page, "守株待兔", "zhuyin")
    press(page, "确认这一行")
    look("solve-zhuyin-dark")
    solve(page, "守株待兔", "zhuyin")


def test_a_slip_in_an_earlier_row_is_offered_and_corrected(page, look):
    page.goto("/")
    for word in ["研经铸史", "画龙点睛"]:
        press(page, "换词")
        send(page, word)
        expect(page.locator(".pending .part.char").first).to_have_text(word[0])
        copy_marks(page, "画蛇添足")
        press(page, "确认这一行")
        expect(page.locator(".pending")).to_be_visible()
    tone = page.locator('[data-key="0-2-2"]')
    tone.focus()
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(tone).to_be_focused()
    expect(page.get_by_text("“铸”的声调多半是橙色")).to_be_visible()
    look("solve-slip")
    press(page, "改正")
    expect(tone).to_have_attribute("data-mark", "elsewhere")
    assert pending_word(page) == "画蛇添足"


def test_a_round_has_ten_tries_hints_and_a_review(page, look):
    page.goto("/#play")
    expect(page.get_by_text("还剩 10 次")).to_be_visible()
    send(page, "三个字")
    expect(page.get_by_role("alert")).to_contain_text("有 3 个字")
    for tries, guess in [(9, "研经铸史"), (8, "天地玄黄")]:
        send(page, guess)
        expect(page.get_by_text(f"还剩 {tries} 次")).to_be_visible()
    press(page, "提示")
    expect(page.get_by_text("答案里有")).to_be_visible()
    page.reload()
    look("play")
    send(page, page.evaluate("JSON.parse(localStorage['miti.1.play']).answer"))
    expect(page.get_by_text("3 次猜中！")).to_be_visible()
    expect(page.locator(".review tbody tr")).to_have_count(3)
    look("play-won")


def test_solitaire_with_hints_undo_and_a_review(page, look):
    page.goto("/#solitaire")
    page.get_by_label("接法").select_option("char")
    page.get_by_label("只用四字成语").check()
    look("solitaire-setup")
    press(page, "开始")
    moves = page.locator(".chain li")
    expect(moves).to_have_count(1)
    send(page, "这不是词")
    expect(page.get_by_role("alert")).to_contain_text("没有“这不是词”")
    for _ in range(2):
        press(page, "提示")
        page.locator(".notice button").first.click()
        page.keyboard.press("Enter")
        expect(moves).to_have_count(3)
        look("solitaire")
        press(page, "悔棋")
        expect(moves).to_have_count(1)
    page.reload()
    press(page, "认输")
    press(page, "复盘")
    expect(page.get_by_role("heading", name="复盘")).to_be_visible()
    look("solitaire-over")


def test_the_enter_that_ends_a_composition_sends_nothing(page):
    page.goto("/#solitaire")
    press(page, "开始")
    field = page.get_by_role("textbox")
    field.focus()
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    keyboard = page.context.new_cdp_session(page)
    composing = {"text": "yixin", "selectionStart": 5, "selectionEnd": 5}
    keyboard.send("Input.imeSetComposition", composing)
    page.keyboard.press("Enter")
    keyboard.send("Input.insertText", {"text": "这不是词"})
    # As Safari reports it.
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("这不是词")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert sum("/api/game/play" in url for url in sent) == 1


def download(page, name, path):
    with page.expect_download() as arriving:
        press(page, name)
    arriving.value.save_as(path)
    return path


def test_idioms_are_found_opened_chained_and_downloaded(page, look, tmp_path):
    page.goto("/#lookup")
    page.get_by_label("范围").select_option("1")
    send(page, "马")
    expect(page.get_by_role("status")).to_contain_text("共")
    look("lookup")
    words = page.locator(".word .idiom").all_inner_texts()
    sheet = openpyxl.load_workbook(
        download(page, "↓ Excel", tmp_path / "a.xlsx")
    ).active
    assert [row[0].value for row in sheet.iter_rows(min_row=2)] == words
    page.locator(".word", has_text="马到成功").click()
    expect(page.get_by_role("dialog")).to_contain_text("馬到成功")
    look("entry")
    page.keyboard.press("Escape")
    page.get_by_label("范围").select_option("2")
    press(page, "生成接龙")
    expect(page.locator(".word")).to_have_count(10)
    look("chain")
    chain = page.locator(".word .idiom").all_inner_texts()
    assert [word[-1] for word in chain[:-1]] == [word[0] for word in chain[1:]]
    notes = download(page, "↓ Anki", tmp_path / "a.txt").read_text().splitlines()
    assert [note.split("\t")[0] for note in notes if note[0] != "#"] == chain
    page.get_by_label("按", exact=True).select_option("meaning")
    send(page, "兔子")
    expect(page.locator(".word .idiom")).to_have_text(["守株待兔"])


def test_imported_text_stays_text(page):
    page.goto("/#lookup")
    send(page, "bei gong she")
    page.locator(".word", has_text=HOSTILE).click()
    expect(page.get_by_role("dialog")).to_contain_text(HOSTILE)
    assert page.locator("img, body script").count() == 0


def test_english_and_the_dark_are_a_click_away_and_are_remembered(page, look):
    page.goto("/")
    press(page, "切换深浅色")
    press(page, "English")
    page.reload()
    for tab, text in [
        ("Solve", "Confirm these colours"),
        ("Play 汉兜", "Tries left: 10"),
        ("Play 接龙", "Idiom solitaire"),
        ("Look up", "Make a chain"),
    ]:
        page.get_by_role("link", name=tab).click()
        expect(page.get_by_text(text)).to_be_visible()
        look(f"english-{page.url.split('#')[1]}")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
