"""成语接龙."""

import shutil

from driver import cut, lose_answer
from playwright.sync_api import expect


def game_on(tab, opening, second="friendly", **rules):
    game = tab.call("game/start", opening=opening, second=second, **rules)["game"]
    tab.open("solitaire")
    tab.page.evaluate(f"localStorage['miti.1.solitaire'] = '{{\"game\": {game}}}'")
    return tab.reload()


def has_moves(tab, count):
    expect(tab.find(".chain > li")).to_have_count(count)
    return tab.idle()


def test_only_a_proven_win_is_called_one(visit, full_server):
    tab = game_on(visit(None, at=full_server), "全力以赴", "best", rule="char").press(
        "提示"
    )
    wins = tab.find(".notice", has_text="必胜").get_by_role("button").all_inner_texts()
    assert len(wins) == 1 and wins != ["赴汤蹈火"]
    reply = tab.call("solitaire/move", history=["全力以赴", *wins], rule="char")
    assert reply["verdict"] == "loss"
    expect(tab.find(".notice", has_text="可能会输")).to_contain_text("赴汤蹈火")


def test_a_game_is_played_undone_resigned_and_reviewed(visit):
    tab = visit("solitaire").choose("接法", "char")
    expect(tab.page.get_by_label("多音字的任何读音都算")).to_be_hidden()
    tab.press("开始", times=2)
    for _ in range(6):
        tab.press("提示").press(tab.find(".notice.good button")).press("接")
        tab.sees(".chain > li").sees(".field")
    chain = tab.words()
    assert len(chain) == 13 and tab.press("悔棋", times=2).words() == chain[:-2]
    assert tab.press("重新接上").words() == chain
    tab.press("认输", times=2).shows("你认输了").press("复盘").sees(".review-card")
    assert tab.find(".review-card li").count() <= 1 and tab.words() == chain
    tab.page.go_back()
    expect(tab.find(".review-card")).to_be_hidden()
    tab.press("接着玩").send("这不是词").shows("词典里没有“这不是词”")
    assert tab.press("新的一局", times=2).press("撤销").words() == chain
    tab.send("这不是词").press("新的一局").press("开始")
    expect(tab.page.get_by_role("textbox")).to_have_value("")
    expect(tab.page.get_by_role("alert")).to_be_hidden()


def test_a_set_phrase_is_played_only_where_the_form_allows_it(visit, full_server):
    tab = game_on(visit(None, at=full_server), "面面俱到")
    tab.send("到此为止").shows("是固定短语，不是成语").press("新的一局")
    tab.page.get_by_label("固定短语也算").check()
    game = tab.press("开始").saved("solitaire")["game"]
    assert tab.call("game/show", game=game)["phrases"]
    tab = game_on(tab, "面面俱到", phrases=True).send("到此为止")
    assert tab.words()[1] == "到此为止"


def test_a_review_cites_the_chains_own_numbers(visit, full_server):
    tab = game_on(visit(None, at=full_server), "全力以赴", "best", rule="char").send(
        "赴汤蹈火"
    )
    tab.shows("你输了").press("复盘").shows("第 2 个：你的“赴汤蹈火”放走了胜局")
    expect(tab.find("[data-word=赴汤蹈火]")).to_contain_text("2 · 你")
    expect(tab.find("[data-word=赴汤蹈火] .notice")).to_contain_text("就能赢")
    expect(tab.press("关闭").find(".review-card")).to_be_hidden()


def test_refusals_and_endings_are_in_the_words_of_the_form(visit, full_server):
    tab = game_on(
        visit(None, at=full_server), "深思熟虑", rule="tone", tier=2, length=4
    )
    expect(tab.page.get_by_placeholder("接以 lǜ 开头的成语")).to_be_visible()
    for idiom, refusal in [
        ("画蛇添足", "（huà shé tiān zú）接不上，要以 lǜ 开头"),
        ("一丁不识", "本局的范围是“常用成语”"),
        ("一物降一物", "只用 4 个字"),
        ("深思熟虑", "已经用过了"),
        ("画舌添足", "是不是想说：画蛇添足"),
        ("abc", "请用汉字"),
    ]:
        tab.send(idiom).shows(refusal)
    game_on(tab, "功亏一篑", tier=1, rule="char").shows("在本局的范围里，已经没有以 篑")


def test_a_forced_dead_end_is_owned_up_to_and_undone(visit, small_server):
    assert small_server.run("import", "-", typed="意味深长\n长生不老\n") == 0
    tab = game_on(visit(None, at=small_server), "一心一意", rule="char")
    tab.send("意味深长").shows("只剩死路可走")
    assert tab.press("悔棋").words() == ["一心一意"]


def test_a_lost_answer_makes_its_change_once(visit):
    tab = game_on(visit(None), "一心一意").send("意气风发")
    move = tab.call("game/replies", game=tab.saved("solitaire")["game"])[0]
    for name, act, moves in [
        ("game/play", lambda: tab.send(move), 5),
        ("game/undo", lambda: tab.press("悔棋"), 3),
        ("game/reply", lambda: tab.press("重新接上"), 5),
    ]:
        mend = tab.spoil(name, lose_answer)
        act().shows("连不上")
        mend()
        has_moves(tab, moves)
        expect(tab.page.get_by_role("alert")).to_be_hidden()
        expect(tab.page.get_by_role("textbox")).to_have_value("")


def test_a_late_answer_does_not_bring_back_a_game_that_was_left(visit):
    tab = game_on(visit(None), "一心一意")
    release = tab.hold("game/reply")
    tab.type("意气风发")
    expect(tab.page.get_by_placeholder("陪练正在想")).to_be_visible()
    tab.tap("新的一局")
    assert release().words() == []
    has_moves(tab.press("撤销"), 3)


def test_a_tab_that_is_behind_changes_nothing_and_catches_up(visit):
    first = game_on(visit(None), "一心一意")
    second = first.another("solitaire")
    assert first.send("意气风发").words() == has_moves(second, 3).words()
    # As from another device, which no storage tells of.
    game = first.saved("solitaire")["game"]
    first.call("game/undo", game=game)
    first.call("game/play", game=game, idiom="意味深长")
    chain = first.call("game/reply", game=game)["chain"]
    assert second.press("悔棋").shows("已有变化").words() == chain


def test_a_game_outlives_its_server_but_is_never_another_players(
    visit, own_server, template, tmp_path
):
    tab = game_on(visit(None, at=own_server), "一心一意", "best")
    mend = tab.spoil("game/reply", cut)
    tab.send("意气风发")
    own_server.stop()
    mend()
    tab.go_to("lookup").go_to("solitaire").shows("连不上")
    own_server.start()
    assert has_moves(tab, 3).words() == tab.reload().words()

    own_server.stop()
    shutil.copy(template, tmp_path)
    own_server.start()
    tab.call("game/start")
    assert tab.reload().shows("找不到你的上一局").words() == []
    has_moves(tab.press("开始"), 1)


def test_the_enter_that_ends_a_composition_sends_nothing(visit):
    tab = visit("solitaire").press("开始")
    field = tab.page.get_by_role("textbox")
    expect(field).to_be_focused()
    sent = []
    tab.page.on("request", lambda request: sent.append(request.url))
    keyboard = tab.page.context.new_cdp_session(tab.page)
    composing = {"text": "yixin", "selectionStart": 5, "selectionEnd": 5}
    keyboard.send("Input.imeSetComposition", composing)
    tab.page.keyboard.press("Enter")
    keyboard.send("Input.insertText", {"text": "这不是词"})
    # As Safari reports it.
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    tab.idle().page.keyboard.press("Enter")
    tab.idle().shows("词典里没有“这不是词”")
    assert sum("/api/game/play" in url for url in sent) == 1
