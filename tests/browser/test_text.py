import math

from playwright.sync_api import expect

from tests.browser.driving import button, choose, field, settle


def score(page, who):
    return page.locator(f".scores .{who} dd")


def test_a_game_by_taps_and_keys_ends_in_a_challenge(visit):
    page = visit("/text")
    button(page, "b").click()
    button(page, "Reveal").dblclick()
    hit, miss = -math.log2((1 + 1 / 27) / 2), math.log2(2 * 27)
    expect(score(page, "you")).to_have_text(f"{hit:.2f}")
    for key in ["i", "Backspace", "z", "Enter"] * 11:
        page.keyboard.press(key)
    mean = f"{(hit + 11 * miss) / 12:.2f}"
    expect(score(page, "you")).to_have_text(mean)
    expect(button(page, "Reveal")).to_be_hidden()
    button(page, "Challenge a friend").click()
    expect(page.locator("#notices")).not_to_be_empty()
    link = page.evaluate("navigator.clipboard.readText()")
    assert "secret=" in link
    assert "surprise" not in link
    assert "bets" not in link

    friend = visit("/text?lang=ko#" + link.partition("#")[2])
    expect(friend.locator(".so-far")).to_have_text("snow in the desert is a ?")
    expect(score(friend, "friend")).to_have_text(mean)
    expect(score(friend, "you")).to_have_text("–")


def test_a_latin_keyboard_bets_on_jamo_and_undo_takes_one_chip_back(visit):
    page = visit("/text?lang=ko")
    settle(page)
    for key in ["Shift+KeyR", "r"]:
        page.keyboard.press(key)
    staked = page.locator(".keyboard button", has_text="%")
    expect(staked).to_have_text(["ㄱ34%", "ㄲ34%"])
    page.locator(".keyboard").blur()
    page.keyboard.press("Control+z")
    expect(staked).to_have_text(["ㄲ51%"])


def test_the_layer_plays_to_its_end_and_writes_anew(visit):
    page = visit("/text#v=3&view=layer&step=330")
    settle(page)
    before = page.locator(".written").inner_text()
    button(page, "Play").click()
    expect(field(page, "Step")).to_have_value("360")
    expect(button(page, "Play")).to_be_visible()
    button(page, "Write another").click()
    expect(page.locator(".written")).not_to_have_text(before)


def test_a_pasted_text_stays_text_up_to_the_limit(visit):
    page = visit("/text", expects_refusals=True)
    choose(page, "abracadabra")
    expect(page.locator('[data-control="totals"] dd').first).to_have_text("0.60")
    page.locator(".shaded span").nth(1).click()
    expect(page.locator(".told")).to_contain_text("1.00")
    box = page.locator('textarea[data-key="text"]')
    box.fill("<b>NaN</b> 값😀")
    expect(page.locator(".shaded span")).to_have_text([*"<b>NaN</b> 값😀"])
    box.fill("word " * 40_000)
    button(page, "Later →").click()
    expect(page.get_by_text("2 / 134")).to_be_visible()
    box.fill("text " * 400)
    expect(page.get_by_text("1 / 2")).to_be_visible()
    box.fill("word " * 40_000 + "s")
    expect(page.get_by_role("alert")).to_contain_text("200,001")
