"""玩汉兜."""

from driver import lose_answer
from playwright.sync_api import expect

ROUND = {"play": {"answer": "画蛇添足"}}
GUESSES = "研经铸史 春风得意 一心一意 马到成功 守株待兔 信口开河 纸上谈兵 杯弓蛇影 天地玄黄 宇宙洪荒"


def test_the_field_and_then_the_answer_stay_in_view(visit):
    tab = visit("play", ROUND, size=(390, 664))
    for count, guess in enumerate(GUESSES.split(), 1):
        tab.sees(".field").sees(".tiles").send(guess)
        assert tab.find(".tiles").count() == count
        if count == 6:
            # As a keyboard does.
            tab.page.set_viewport_size({"width": 390, "height": 340})
    tab.sees(".result .spelled").shows("比喻做了多余的事")


def test_a_refused_guess_costs_no_try(visit):
    tab = visit("play").send("研经铸史")
    for text, refusal in [
        ("abcd", "请输入四个汉字"),
        ("三个字", "有 3 个字"),
        ("研經，鑄史", "已经猜过了"),
    ]:
        tab.send(text).shows(refusal).shows("还剩 9 次")
        expect(tab.page.get_by_role("textbox")).to_have_value(text)


def test_the_review_counts_the_hints(visit):
    tab = visit("play", ROUND).press("提示", times=2).shows("答案里有 shé")
    assert tab.saved("play")["hints"] == 1
    for _ in range(7):
        tab.press("提示")
    expect(tab.button("提示")).to_be_disabled()
    tab.send("画蛇添足").shows("1 次猜中").shows("用了 8 个提示")
    expect(tab.find(".review td").first).to_have_text("1已用 8 个提示")


def test_giving_up_and_a_new_round_can_be_undone(visit):
    tab = visit("play", ROUND).send("研经铸史").choose("范围", "4")
    tab.shows("新范围从下一轮起生效").press("看答案", times=2).sees(".result")
    tab.press("再来一轮", times=2).shows("还剩 10 次").press("撤销").press("继续猜")
    tab.send("画蛇添足").shows("2 次猜中").shows("看过答案")


def test_two_tabs_and_a_lost_answer_lose_no_guess(visit):
    first = visit("play", ROUND)
    second = first.another("play")
    release = second.hold("wordle/play")
    second.type("春风得意")
    first.send("研经铸史")
    expect(release().find(".tiles")).to_have_count(2)
    mend = second.press("提示").spoil("wordle/play", lose_answer)
    second.send("一心一意").shows("连不上")
    mend()
    for tab in [second, first]:
        tab.shows("还剩 7 次").shows("答案里有")
    assert first.saved("play")["guesses"] == ["研经铸史", "春风得意", "一心一意"]


def test_a_nonstandard_guess_is_told_its_standard_form(visit, full_server):
    tab = visit("play", {"play": {"answer": "画蛇添足"}}, at=full_server)
    tab.send("无动于中").shows("规范写法是“无动于衷”")
