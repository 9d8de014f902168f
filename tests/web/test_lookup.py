"""查成语."""

import re
import sqlite3
import zipfile

import openpyxl
from conftest import HOSTILE
from playwright.sync_api import expect


def download(tab, name, path):
    """Returns how many idioms the button promised."""
    button = tab.page.get_by_role("button", name=name)
    with tab.page.expect_download() as arriving:
        tab.press(button)
    arriving.value.save_as(path)
    return int(re.sub(r"\D", "", button.inner_text()))


def is_chain_by_character(words):
    return [word[-1] for word in words[:-1]] == [word[0] for word in words[1:]]


def test_a_download_holds_what_its_button_says(visit, full_server, tmp_path):
    tab = visit("lookup", at=full_server).send("马")
    promised = download(tab, "Excel", tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    rows = [row[0].value for row in sheet.iter_rows(min_row=2)]
    assert len(rows) == promised > 100 and rows[:50] == tab.words()
    tab.button("显示更多").press("Enter")
    expect(tab.find(".word").nth(50)).to_be_focused()
    assert tab.words() == rows[:100]

    tab.page.get_by_role("textbox").fill("画蛇添足")
    chain = tab.press("生成接龙").words()
    assert chain[0] == "画蛇添足" and is_chain_by_character(chain)
    assert download(tab, "Anki", tmp_path / "a.apkg") == 10
    notes = zipfile.ZipFile(tmp_path / "a.apkg").extract("collection.anki2", tmp_path)
    fronts = sqlite3.connect(notes).execute("SELECT sfld FROM notes ORDER BY id")
    assert [front for (front,) in fronts] == chain


def test_a_chain_that_fails_offers_what_works_and_the_controls_stay_true(
    visit, full_server
):
    tab = visit("lookup", at=full_server).send("相")
    tab.press(tab.find("[data-word=自相矛盾] button")).press("从它开始接龙")
    chain = tab.shows("没有找到从“自相矛盾”开始").press("改用同音接").words()
    assert chain[0] == "自相矛盾" and len(chain) == 10
    tab.sees("[data-word=自相矛盾]").choose("接法", "char").shows("没有找到")
    expect(tab.page.get_by_label("接法")).to_have_value("sound")
    assert tab.words() == chain
    assert len(tab.choose("长度", "20").words()) == 20
    assert tab.press("撤销").words() == chain == tab.reload().words()
    tab.page.go_back()
    assert tab.shows("已收起").idle().words()[0] != "自相矛盾"


def test_an_entry_opens_at_its_top_and_back_closes_it(visit):
    tab = visit("solve", size=(390, 664)).go_to("lookup").send("纸上谈兵")
    for close in [
        tab.page.go_back,
        lambda: tab.page.keyboard.press("Escape"),
        lambda: tab.tap("关闭"),
    ]:
        tab.press(tab.find(".word"), times=2).sees(".entry .spelled")
        expect(tab.page.get_by_role("dialog")).to_contain_text("紙上談兵")
        assert tab.find("[data-fact=meaning]").bounding_box()["height"] > 664
        close()
        expect(tab.page.get_by_role("dialog")).to_be_hidden()
        expect(tab.find(".word")).to_be_focused()
    tab.page.wait_for_function("() => !history.state?.layers.length")
    tab.page.go_back()
    tab.shows("建议猜这个")


def test_searches_find_what_they_say(visit, full_server):
    tab = visit("lookup", at=full_server, size=(320, 640))
    for text in ["！", "，。", "😀"]:
        tab.send(text).shows("没有找到符合的成语")
    tab.send("马 ma").shows("不要混在一起")
    pinyin = tab.send("只许州官").find(".headword .faint").first.bounding_box()
    assert pinyin["width"] > 150 and pinyin["height"] < 80
    tab.choose("按", "meaning")
    for text in ["比喻，多余", "多余 比喻"]:
        assert tab.send(text).words()[0] == "画蛇添足"
    assert "人山人海" in tab.choose("按", "about").send("形容人很多").words()[:5]


def test_browsing_by_kind_and_what_hides_an_idiom(visit, full_server):
    tab = (
        visit("lookup", at=full_server)
        .press("分类")
        .choose("主题", "动物")
        .choose("褒贬", "negative")
    )
    expected = tab.call("find", theme=["动物"], sentiment="negative", limit=50)
    assert tab.words() == [entry["word"] for entry in expected]
    assert tab.send("马到成功").press("不限褒贬（1 个）").words() == ["马到成功"]
    tab.press("取消分类").send("画舌添足").press("画蛇添足").press(tab.find(".word"))
    tab.shows("贬义").shows("语言模型").press("多此一举")
    expect(tab.page.get_by_role("dialog", name="多此一举")).to_be_visible()


def test_an_essay_comes_back_with_its_slips_marked(visit, full_server):
    tab = visit("scan", at=full_server)
    essay = f"𠮷{HOSTILE}我们要再接再励，\n别画蛇添足。"
    tab.page.get_by_role("textbox").fill(essay)
    idioms = ["再接再厉", "疑神疑鬼", "画蛇添足"]
    assert tab.press("检查").shows("其中 1 处").words() == idioms
    assert tab.find(".essay").text_content() == essay
    assert tab.find("mark.wrong").all_inner_texts() == ["再接再励"]
    assert tab.press("清空").press("撤销").reload().words() == idioms


def test_a_late_answer_is_dropped_and_each_tab_keeps_its_own_search(visit):
    first = visit("lookup").send("守株")
    second = first.another("lookup")
    release = second.hold("find")
    second.type("马").type("画蛇添足")
    assert release().words() == ["画蛇添足"]
    assert first.reload().words()[0] == "守株待兔"


def test_imported_text_stays_text(visit):
    tab = visit("lookup").send("bei gong she")
    tab.press(tab.find(".word", has_text=HOSTILE))
    expect(tab.page.get_by_role("dialog")).to_contain_text(HOSTILE)
    assert tab.find("img, body script").count() == 0
