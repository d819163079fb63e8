"""The page, played as people play it."""

import re
import time

import pytest
from playwright.sync_api import expect

from knobel import hanoi

PHONE = {"phone": True}


def message(page):
    return page.inner_text("#message")


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def position(page):
    """Each disk's peg, by where it is drawn."""
    pegs = {name: centre(page, f"#peg-{name}")[0] for name in "ABC"}
    disks = [box.bounding_box() for box in page.locator("#pile .disk").all()]
    middles = [box["x"] + box["width"] / 2 for box in disks]
    return "".join(next(name for name in pegs if abs(pegs[name] - x) < 2) for x in middles)


def pegs_of(puzzle):
    return [str(move)[-2:] for move in hanoi.solve(puzzle).moves()]


def test_tapping_and_dragging_to_the_end_with_a_reload(game, swipe):
    page = game(3, visiting=PHONE)
    moves = pegs_of(hanoi.puzzle(3))
    for source, target in moves[:3]:
        page.tap(f"#peg-{source}")
        page.tap(f"#peg-{target}")
    page.reload()
    assert (position(page), page.inner_text("#made")) == ("BBA", "3 moves")
    for source, target in moves[3:]:
        swipe(page, centre(page, f"#peg-{source}"), centre(page, f"#peg-{target}"))
    assert (position(page), message(page)) == (
        "CCC",
        "Solved in 7 moves. Nobody can do it in fewer!",
    )
    assert page.evaluate("scrollY") == 0


def test_keys_to_the_end_with_a_reload(game):
    page = game(3)
    press(page, "13" + "ab" + "32")
    page.reload()
    focused = 0
    page.keyboard.press("ArrowRight")
    for peg in map("ABC".index, "".join(pegs_of(hanoi.puzzle("BBA")))):
        press(page, ["ArrowLeft"] * ((focused - peg) % 3) + ["Enter"])
        focused = peg
    assert message(page).startswith("Solved in 7 moves")


def test_dragging_with_a_mouse_and_with_motion(game):
    page = game(2, visiting={"reduced_motion": "no-preference"})

    def drag(source, end):
        page.mouse.move(*centre(page, f"#peg-{source}"))
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()
        page.wait_for_function("document.getAnimations().length === 0")
        return position(page)

    assert drag("A", centre(page, "#peg-B")) == "BA"
    assert drag("A", centre(page, "#peg-B")) == "BA"
    assert message(page) == "Disk 2 cannot lie on the smaller disk 1."
    assert drag("A", centre(page, "#map")) == "BA"
    assert page.inner_text("#made") == "1 move"


def test_reduced_motion_is_honoured(game):
    page = game(1)
    press(page, "ac")
    durations = "document.getAnimations().map((one) => one.effect.getTiming().duration)"
    assert not any(page.evaluate(durations))
    assert page.locator(".confetti").count() == 0


@pytest.mark.parametrize(
    ("rule", "keys", "why"),
    [
        ("classic", "b", "Peg B is empty."),
        ("adjacent", "ac", "A and C are not neighbours."),
        ("cyclic", "ac", "Not from A to C"),
    ],
)
def test_an_illegal_move_is_explained(game, rule, keys, why):
    page = game(2, rule=rule)
    press(page, keys)
    assert (position(page), message(page)[: len(why)]) == ("AA", why)


def test_tips_warn_and_go_on_from_the_new_position(game):
    page = game(3)
    press(page, "ab")
    assert message(page) == "A detour: it costs 1 extra move."
    page.click("#rather-not")
    assert (position(page), page.inner_text("#made")) == ("AAA", "0 moves")
    press(page, "ab")
    page.click("#anyway")
    assert (position(page), message(page)) == ("BAA", "From here, the shortest way takes 7 moves.")
    press(page, "baa")  # Choosing the peg again insists.
    assert position(page) == "AAA"
    page.click("#tips")
    page.reload()
    press(page, "ab")
    assert (position(page), page.is_checked("#tips")) == ("BAA", False)


def test_a_hint_gives_its_case_and_the_rule_for_disk_1(game):
    page = game("BBBC")
    page.click("#hint")
    assert message(page) == "Move disk 1 from B to C. 7 moves to go."
    assert page.locator("#reasons li").all_inner_texts()[:2] == [
        "Disk 4 can stay on the target peg C.",
        "Disk 3 is on the spare peg B and must go to C, so disks 1 and 2 must first go to A.",
    ]
    assert "3 disks must go to C. That is an odd number" in page.inner_text("#reasons")
    marked = page.locator("#cases [aria-current] b").all_inner_texts()
    assert marked == ["On the target", "On the spare"]
    assert centre(page, "#ghost")[0] == pytest.approx(centre(page, "#peg-C")[0], abs=1)


def test_undo_restart_scramble_and_the_number_of_disks(game):
    page = game(3)
    press(page, "acab")
    page.click("#undo")
    assert position(page) == "CAA"
    page.click("#restart")
    assert (position(page), page.inner_text("#made")) == ("AAA", "0 moves")
    page.click("#undo")
    assert (position(page), page.inner_text("#made")) == ("CAA", "1 move")
    assert page.locator("#disks option").count() == 10
    page.select_option("#disks", "10")
    assert page.inner_text("#minimum") == "minimum 1,023"
    page.click("#scramble")
    scrambled = position(page)
    page.reload()
    distance = hanoi.distance(hanoi.puzzle(scrambled)).distance
    assert (position(page), page.inner_text("#minimum")) == (scrambled, f"minimum {distance:,}")
    assert distance > 511


def test_show_me_steps_through_the_recursion_and_back(game):
    page = game(3)

    def shown():
        stack = page.locator("#stack li").all_inner_texts()
        return position(page), stack, page.inner_text("#listing [aria-current]")

    press(page, "sp")
    while page.get_attribute("#back", "aria-disabled") == "false":
        page.click("#back")
    press(page, ["ArrowRight"] * 3)
    calls = ["Hanoi(3, A, C, B)", "Hanoi(2, A, B, C)", "Hanoi(1, A, C, B)"]
    assert shown() == ("CAA", calls, "if n = 1: move from → to")
    page.reload()
    page.click("#step")
    assert shown() == ("CBA", calls[:2], "move from → to")
    page.click("#back")
    page.click("#back")
    assert shown() == ("AAA", calls[:2], "Hanoi(n\u22121, from, spare, to)")
    assert re.search(r"2³\s.\s1\s=\s7", page.inner_text("#growth"))
    page.click("#my-turn")
    press(page, "ac")
    assert page.inner_text("#made") == "1 move"


@pytest.mark.parametrize("options", [{}, {"rule": "cyclic"}, {"pegs": 4, "to": "BADC"}])
def test_show_me_plays_on_from_any_position(game, options):
    page = game("BACB", **options)
    page.click("#show")
    page.locator("#speed").press("End")
    page.wait_for_selector("#status[data-tone=good]")
    assert page.locator("#stack li").count() == 0
    distance = hanoi.distance(hanoi.puzzle("BACB", **options)).distance
    assert page.inner_text("#made") == f"{distance} moves"
    page.click("#my-turn")
    page.reload()
    assert message(page).startswith("The computer solved this one.")


def test_the_map_shows_the_player_the_trail_and_the_way_on(game):
    page = game(3, tips=False)
    press(page, "abac")

    def points(name):
        return page.get_attribute(f"#graph .{name}", "d")[1:].split("L")

    here = ",".join(page.get_attribute("#graph .here", axis) for axis in ("cx", "cy"))
    assert (len(points("trail")), points("trail")[-1]) == (3, here)
    assert (len(points("way")) - 1, points("way")[-1]) == (7, here)
    assert len(set(page.get_attribute("#graph .nodes", "d").split("M")[1:])) == 27
    page.select_option("#disks", "7")
    assert (page.is_visible("#map"), page.is_visible("#no-map")) == (False, True)


def test_each_puzzle_keeps_its_own_game(game, tmp_path):
    page = game(3)
    press(page, "ac")
    hanoi.save_page(hanoi.puzzle(3, to="B"), tmp_path / "other.html")
    page.goto((tmp_path / "other.html").as_uri())
    assert position(page) == "AAA"
    page.go_back()
    assert position(page) == "CAA"


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ('{"game":{"start":[0,0],"moves":"0102"},"tips":false,"show":null}', "BC"),
        (
            '{"game":{"start":[0,0],"moves":"01"},"tips":true,"show":{"movesBefore":0,"done":2}}',
            "BA",
        ),
        ('{"game":{"start":[0,0],"moves":"0101"}}', "AAA"),
        ('{"game":{"start":[0,7],"moves":""}}', "AAA"),
        ("17", "AAA"),
    ],
)
def test_stored_games_of_version_1_open_and_damaged_ones_are_dropped(game, stored, expected):
    page = game(3)
    entry = ["knobel:97c5a2a282232258:game", f'{{"version":1,"value":{stored}}}']
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", entry)
    page.reload()
    assert position(page) == expected


def test_two_tabs_follow_each_other(game):
    first = game(3)
    older = first.context.new_page()
    older.goto(first.url)
    press(first, "acab")
    expect(older.locator("#made")).to_have_text("2 moves")
    press(older, "cb")
    expect(first.locator("#made")).to_have_text("3 moves")


def test_the_teachers_position_comes_back_after_scrambling(game):
    page = game("CCAA", to="AACC")
    page.evaluate("for (let n = 0; n < 25; n++) document.getElementById('scramble').click()")
    press(page, "r")
    assert position(page) == "CCAA"
    press(page, "m")
    page.reload()
    press(page, "u")
    assert position(page) == "CCAA"


def test_no_tips_wins_on_a_device_that_has_played_before(game, tmp_path):
    page = game(3)
    press(page, "ac")
    hanoi.save_page(hanoi.puzzle(3), tmp_path / "test.html", tips=False)
    page.goto((tmp_path / "test.html").as_uri())
    assert not page.is_checked("#tips")
    page.click("#tips")
    page.reload()
    assert page.is_checked("#tips")


def test_keys_go_to_the_game_after_choosing_the_number_of_disks(game):
    page = game(3)
    for keys in ("13", ["7", "ArrowRight"]):
        page.focus("#disks")
        press(page, keys)
    assert position(page) == "CAA"


def test_a_tap_may_slip(game, swipe):
    page = game(3, visiting=PHONE)
    for peg, slip in (("A", 10), ("C", 18)):
        x, y = centre(page, f"#peg-{peg}")
        swipe(page, (x, y), (x + slip, y), steps=2, seconds=0.1)
    expect(page.locator("#made")).to_have_text("1 move")


def test_a_double_tap_does_not_press_the_button_that_appears(game):
    page = game(3, visiting=PHONE)
    page.clock.pause_at(time.time() + 3600)  # So that the two taps are close on any machine.
    press(page, "acs")
    spot = centre(page, "#my-turn")
    page.touchscreen.tap(*spot)
    page.touchscreen.tap(*spot)  # Undo is here now.
    assert page.inner_text("#made") == "1 move"
    page.clock.run_for(1000)
    page.touchscreen.tap(*spot)
    assert page.inner_text("#made") == "0 moves"


def test_languages(game):
    page = game(3, visiting={"locale": "de-AT"})
    press(page, "ab")
    assert message(page) == "Ein Umweg: Er kostet 1 Zug mehr."
    page.click("#language")
    assert message(page) == "A detour: it costs 1 extra move."
    assert game(3, lang="de").get_attribute("html", "lang") == "de"


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360), (1024, 768), (1920, 1080)])
def test_all_that_is_needed_is_on_the_first_screen(game, width, height, lang):
    page = game(10, lang=lang, visiting={"viewport": {"width": width, "height": height}})
    misfits = """() => [...document.querySelectorAll(
        "html, main :is(button, select, .disk, .bar, #message, #listing, #stack, #side)")]
      .filter((one) => {
        const { left, top, right, bottom } = one.getBoundingClientRect();
        const isCut = one.scrollWidth > one.clientWidth + 1
          || (one.matches("html, #message") && one.scrollHeight > one.clientHeight + 1);
        return isCut || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
      }).map((one) => one.id || one.className || one.tagName)"""
    for keys in ("", "ac", "h", "sp"):
        press(page, keys)
        assert page.evaluate(misfits) == []
