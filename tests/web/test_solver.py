"""解汉兜."""

from driver import cut
from playwright.sync_api import expect


def part(tab, row, place, channel):
    return tab.find(".row").nth(row).locator(".tile").nth(place).locator(f".{channel}")


def test_a_puzzle_is_solved_by_tapping_and_survives_a_reload(visit):
    tab = visit("solve").guess("春风得意")
    expect(tab.find("[data-word=画蛇添足]")).to_contain_text("比喻做了多余的事")
    expect(tab.find(".pending .part").first).to_be_focused()
    tab.sees(".pending")
    board = tab.marks(".row")
    assert tab.reload().marks(".row") == board
    tab.choose("标音", "zhuyin")
    for _ in range(5):
        word = tab.pending_word()
        tab.copy_marks("画蛇添足", "zhuyin").press("确认这一行")
        if word == "画蛇添足":
            break
    tab.shows("猜中了！")


def test_neither_a_stray_tap_nor_a_setting_erases_a_mark(visit):
    tab = visit("solve").guess("研经铸史")
    marks, advice = tab.marks(), tab.words()
    part(tab, 0, 2, "char").click(click_count=2)
    assert tab.marks()[0][2] == "zh:exact u:exact 铸:exact 4:exact"
    part(tab, 0, 2, "char").click()
    assert tab.marks() == marks
    part(tab.idle(), 1, 0, "final").click()
    pending = tab.marks(".pending")
    tab.choose("标音", "zhuyin").shows("是按拼音标的")
    assert "ㄓ:unknown ㄨ:unknown 铸:absent 4:elsewhere" in tab.marks()[0]
    tab.choose("标音", "xiaohe").choose("标音", "pinyin")
    assert (tab.marks(), tab.marks(".pending"), tab.words()) == (marks, pending, advice)


def test_a_slip_of_one_part_or_of_a_whole_tile_is_named_and_corrected(visit):
    tab = visit("solve").guess("研经铸史").guess("春风得意")
    marks = tab.marks()
    for place, channel, slip in [
        (1, "char", "第 1 次的“经”字多半是灰色"),
        (2, "tone", "第 1 次的“铸”的声调多半是橙色"),
    ]:
        part(tab, 0, place, channel).click(click_count=2)
        expect(tab.idle().find(".verdicts")).to_contain_text(slip)
        assert tab.press("改正").pending_word() == "画蛇添足"
    # The game's colours for the rest of that tile were hidden by the teal.
    assert tab.marks()[0][1] == "j:unknown ing:unknown 经:absent 1:elsewhere"
    assert tab.marks()[0][2] == marks[0][2]


def test_taps_stay_while_advice_is_on_its_way(visit):
    tab = visit("solve").guess("春风得意")
    word = tab.pending_word()
    release = tab.hold("wordle/next")
    part(tab, 0, 0, "initial").click()
    part(tab, 1, 0, "tone").click()
    tapped = tab.marks(".row")
    assert release().marks(".row") == tapped and tab.pending_word() == word


def test_whatever_discards_work_does_so_once_and_can_be_undone(visit):
    tab = visit("solve").guess("春风得意").guess("研经铸史")
    tab.press("换词").send("一心一意")
    part(tab, 2, 0, "tone").click()
    board = tab.marks(".row")
    for discard, notice, rows in [
        (tab.button("删除").first, "已删除“春风得意”", 1),
        (tab.button("重新开始"), "已清空", 0),
        (tab.find("[data-word=画蛇添足] button"), "已换掉“一心一意”", 2),
    ]:
        tab.press(discard, times=2).shows(notice)
        assert len(tab.marks()) == rows
        assert tab.press(tab.find(".undo")).marks(".row") == board
    assert tab.press("重做").sees(".pending").pending_word() == "画蛇添足"
    tab.reload().press(tab.find(".undo"))
    tab.press(tab.button("换词").first).send("春風得意")
    assert tab.marks(".row") == board
    assert len(tab.press("确认这一行", times=2).marks()) == 3


def test_no_row_moves_between_two_taps(visit):
    tab = visit("solve").guess("春风得意").press("删除")
    character = part(tab, 0, 0, "char")
    place = character.bounding_box()
    tab.press(character)
    assert character.bounding_box() == place


def test_a_row_confirmed_without_a_network_gets_no_stale_advice(visit):
    tab = visit("solve").guess("春风得意").copy_marks("画蛇添足")
    mend = tab.spoil("wordle/.*", cut)
    tab.press("确认这一行").shows("连不上")
    assert tab.words() == [] and tab.pending_word() == ""
    mend()
    expect(tab.find(".trouble")).to_be_hidden()
    assert "画蛇添足" in tab.idle().words() and len(tab.marks()) == 2


def test_typed_tones_are_sent_and_bad_input_is_refused_in_plain_words(visit):
    tab = visit("solve").press("换词")
    for text in ["abcd", "三个字", "hint 马", "春风得意 12"]:
        tab.send(text).shows("请输入四个汉字")
    tab.send("好好学习 hao4 hao4 xue2 xi2")
    expect(part(tab, 0, 0, "initial")).to_be_focused()
    with tab.page.expect_request("**/wordle/next") as sent:
        tab.press("确认这一行")
    assert "hào hào xué xí" in sent.value.post_data_json["clues"][0]
    tab.press("输入提示").send("马到").shows("一个汉字，或一个音节")
    with tab.page.expect_request("**/wordle/next") as sent:
        tab.send("马")
    assert sent.value.post_data_json["hints"] == ["马"]
    tab.press("换词").page.go_back()
    expect(tab.page.get_by_role("textbox")).to_be_hidden()


def test_two_tabs_share_one_board(visit):
    first = visit("solve")
    second = first.another("solve")
    first.guess("春风得意")
    expect(second.find(".row")).to_have_count(2)
    second.idle().guess("研经铸史")
    expect(first.find(".row")).to_have_count(3)
    assert first.idle().marks() == second.marks()
