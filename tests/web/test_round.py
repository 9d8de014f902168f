"""玩汉兜."""

import json
import re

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
    expect(tab.find(".notice.good")).to_have_text("答案里有 shé")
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
    release = second.hold("round/guess")
    second.type("春风得意")
    first.send("研经铸史")
    expect(release().find(".tiles")).to_have_count(2)
    mend = second.press("提示").spoil("round/guess", lose_answer)
    second.send("一心一意").shows("连不上")
    mend()
    for tab in [second, first]:
        tab.shows("还剩 7 次").shows("答案里有")
    guessed = "".join(first.find(".part.char").all_inner_texts())
    assert sorted(guessed) == sorted("研经铸史春风得意一心一意")
    expect(second.find(".complaint")).to_have_count(0)


def test_the_answer_stays_on_the_server_and_the_day_turns_at_midnight(visit):
    tab = visit(None)
    tab.page.clock.install(time="2027-03-01T23:59:00")
    heard = []
    tab.page.on("response", lambda reply: heard.append(reply))
    tab.open("play").press("每日一题").shows("2027-03-01").send("研经铸史").reload()
    over = tab.call("round/start", daily="2027-03-01")["round"]
    answer = tab.call("round/resign", round=over)["answer"]
    assert answer not in heard[-1].text() + json.dumps(
        tab.saved("play"), ensure_ascii=False
    )
    tab.send(answer).shows("2 次猜中").shows("已连续猜中 1 天")
    expect(tab.find(".copyable")).to_have_text(
        re.compile(r"^汉兜 2027-03-01 2/10\n(🟩|🟧|⬜){4}\n(🟩){4}$")
    )
    tab.press("复制").shows("已复制").page.clock.fast_forward("02:00")
    tab.press("开始").shows("2027-03-02").shows("还剩 10 次")


def test_a_nonstandard_guess_is_told_its_standard_form(visit, full_server):
    tab = visit("play", {"play": {"answer": "画蛇添足"}}, at=full_server)
    tab.send("无动于中").shows("规范写法是“无动于衷”")
