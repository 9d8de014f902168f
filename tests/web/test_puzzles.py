"""Quizzes, crosswords, endgames, worksheets and the hand."""

import hashlib
import zipfile

from driver import lose_answer
from playwright.sync_api import expect

CLASS_LIST = "1. 画蛇添足，守株待兔\n2. 纸上谈兵"
OWN_LIST = {"selection": {"source": "list", "text": CLASS_LIST}}


def test_a_missed_question_shows_its_entry_counts_once_and_comes_back(visit):
    tab = visit("quiz", OWN_LIST).shows("认出了 3 个成语")
    tab.press("开始").shows("最多只能出 3 个").press("那就出 3 题")
    first, *others = tab.saved("quiz")["questions"]
    mend = tab.spoil("quiz/answer", lose_answer)
    tab.press(
        next(each for each in first["choices"] if each != first["answer"]), times=2
    )
    mend()
    told = tab.reload().page.get_by_text(f"正确答案是“{first['answer']}”")
    told.scroll_into_view_if_needed()
    tab.find(".told .meaning").wait_for()
    for question in others:
        tab.press("下一题").press(
            tab.find(".choices").get_by_text(question["answer"], exact=True)
        )
    assert tab.press("下一题").shows("3 题答对 2 题").words() == [first["word"]]
    tab.press("换个玩法").shows("已答 3 题，答对 2 题；有 1 个该复习了")
    tab.choose("题源", "usual").press("开始").shows("1 / 10 · 复习")
    assert tab.saved("quiz")["questions"][0]["word"] == first["word"]


def test_a_crossword_fits_a_phone_and_is_filled_by_taps(visit):
    tab = visit("crossword", size=(360, 720)).choose("成语数", "12").press("开始")
    tab.sees(".grid").sees(".bank")
    puzzle = tab.saved("crossword")["puzzle"]
    cells = zip("".join(puzzle["grid"]), "".join(puzzle["solution"]))
    right = [character for mark, character in cells if mark == "?"]

    def fill(characters):
        for place, character in enumerate(characters):
            tab.tap(tab.find(".grid button").nth(place))
            tab.tap(
                tab.find(f".bank button:not([aria-disabled]):text('{character}')").first
            )

    fill(right[1:] + right[:1])
    tab.reload().shows("格不对").press("换个玩法").press("撤销")
    for place in range(len(right)):
        tab.tap(tab.find(".grid button").nth(place))
    fill(right[:-1])
    assert tab.press("提示").shows("全部填对了").words() == puzzle["words"]


def test_a_typed_grid_is_solved(visit):
    tab = visit("fill").press("试个例子").shows("共有 1 种填法")
    expect(tab.find(".grid")).to_have_text("画蛇添足龙点睛")
    tab.page.get_by_label("格子").fill("画x\n1")
    tab.press("求解").shows("第 2 行第 1 列")


def test_an_endgame_explains_a_wrong_move_and_is_played_out(visit, full_server):
    tab = visit("endgame", at=full_server).choose("接法", "sound").press("开始")
    puzzle = tab.saved("endgame")["puzzle"]
    tab.shows("2 步之内").send("一二三").shows("词典里没有").press("能接哪些")
    legal = tab.find(".replies button").all_inner_texts()
    for wrong in sorted(set(legal) - set(puzzle["answers"]))[:1]:
        assert len(tab.press(wrong).shows("不行：").words()) == 1
    tab.send(puzzle["answers"][0]).reload().shows("1 步之内")
    tab.press("看答案").press(tab.find(".notice.good button").first).shows("解开了")


def test_a_worksheet_is_saved_or_else_offered_as_text(visit, full_server, tmp_path):
    tab = visit("paper", OWN_LIST, at=full_server).choose("内容", "chain")
    tab.page.get_by_label("标题（可以不填）").fill("第三课")
    with tab.page.expect_download() as arriving:
        tab.press("↓ Word 文件")
    assert arriving.value.suggested_filename == "第三课.docx"
    document = zipfile.ZipFile(arriving.value.path()).read("word/document.xml").decode()
    assert all(text in document for text in ["第三课", "画蛇添足", "纸上谈兵"])

    tab.page.add_init_script(
        "Object.defineProperty(navigator, 'userAgent', {value: 'MicroMessenger/8'})"
    )
    tab.reload().press("↓ Word 文件").shows("不能保存文件").press("复制").shows(
        "已复制"
    )
    expect(tab.find(".copyable")).to_contain_text("画蛇添足　huà shé tiān zú")


def test_a_search_for_a_hand_stops_goes_on_and_is_drawn(visit):
    tab = visit("hand").send("abc").shows("32 位")
    tab.page.get_by_label("也试其他写法").check()
    tab.type("f" * 32).press("暂停")
    before = tab.saved("hand")["search"]["next"]
    tab.reload().shows(f"已试 {before:,}").tap("继续")
    expect(tab.find("progress")).not_to_have_attribute("value", str(before))
    tab.go_to("more").open("hand").shows("继续").page.get_by_label(
        "也试其他写法"
    ).uncheck()
    tab.send(hashlib.sha1(b"1m1m1m2m3m4m5m6m7m8m9m9m9m").hexdigest()).sees(".rack")
    assert [rack.locator(".mahjong").count() for rack in tab.find(".rack").all()] == [
        13,
        9,
    ]
