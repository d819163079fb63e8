"""Each page is played to its end in Firefox and in WebKit, the engine of Safari.

Firefox needs geckodriver. WebKit needs Debian's webkit2gtk-driver and xvfb.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from knobel import hanoi, monkey
from support import FROGS, ROOT

pytestmark = pytest.mark.slow

PHOTO = ROOT / "examples" / "photo.jpg"
PUZZLE = monkey.load(FROGS)
TIMEOUT_SECONDS = 90


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not on the PATH")


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", "en")
    options.set_preference("network.dns.disabled", True)  # Keeps its own services off the network.
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def virtual_display():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    from selenium import webdriver

    path = program("WebKitWebDriver")
    with virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "LANGUAGE": "en"}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


class Page:
    """The few actions that the tests need. Each waits for its element."""

    def __init__(self, driver):
        from selenium.common import StaleElementReferenceException
        from selenium.webdriver.support.wait import WebDriverWait

        self.driver = driver
        self._wait = WebDriverWait(driver, TIMEOUT_SECONDS, 0.05, [StaleElementReferenceException])

    def open(self, address):
        self.driver.get(address.as_uri() if isinstance(address, Path) else address)

    def find(self, selector):
        return self._wait.until(lambda driver: driver.find_element("css selector", selector))

    def click(self, selector):
        self._wait.until(lambda _: self.find(selector).click() or True, f"cannot click {selector}")

    def centre(self, selector):
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        box = self.driver.execute_script(script, self.find(selector))
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def drag(self, source, target):
        """By coordinates, as WebKit's driver cannot aim at an element that ignores the pointer."""
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        x, y = self.centre(source)
        actions = ActionBuilder(self.driver, duration=50)
        mouse = actions.pointer_action
        mouse.move_to_location(x, y).pointer_down().move_to_location(x + 15, y)
        mouse.move_to_location(*self.centre(target)).pointer_up()
        actions.perform()

    def expect(self, selector, text):
        self._wait.until(lambda _: text in self.find(selector).text, f"{selector} lacks {text!r}")

    def expect_count(self, selector, count):
        self._wait.until(
            lambda driver: len(driver.find_elements("css selector", selector)) == count,
            f"{selector} does not occur {count} times",
        )


@pytest.fixture(scope="module", params=[firefox, webkit])
def page(request):
    with request.param() as driver:
        driver.set_window_size(1200, 900)
        yield Page(driver)


def test_the_cards_are_laid(page, tmp_path):
    monkey.save_page(PUZZLE, tmp_path / "play.html", lang="en")
    page.open(tmp_path / "play.html")
    page.drag('[data-home="0"]', '[data-cell="0"]')
    page.expect("#status", "8 cards")
    page.driver.refresh()
    page.expect("#status", "8 cards")
    page.click("#undo")
    for laid in range(1, 10):
        page.click("#hint")
        page.expect_count("#board .filled", laid)
    page.expect("#status", "Solved by the hints.")


def test_the_search_is_watched(page, tmp_path):
    monkey.save_search_page(PUZZLE, tmp_path / "watch.html", lang="en")
    page.open(tmp_path / "watch.html")
    page.click("#size option:last-child")
    page.click("#step")
    page.click("#end")
    tests = monkey.count(PUZZLE, solver="naive").stats.tests
    page.expect("#status", f"Done: {tests:,} tests and 28 solutions")


def test_the_tower_is_moved(page, tmp_path):
    puzzle = hanoi.puzzle(3)
    hanoi.save_page(puzzle, tmp_path / "hanoi.html", lang="en")
    page.open(tmp_path / "hanoi.html")
    first, *others = (str(move)[-2:] for move in hanoi.solve(puzzle).moves())
    page.drag(f"#peg-{first[0]}", f"#peg-{first[1]}")
    page.expect("#made", "1 move")
    page.driver.refresh()
    for peg in "".join(others):
        page.click(f"#peg-{peg}")
    page.expect("#message", "Solved in 7 moves.")


def test_a_photos_solution_is_shown_offline(page, tmp_path):
    monkey.save_photo_page(monkey.read_photo(PHOTO), tmp_path / "photo.html", lang="en")
    page.open(tmp_path / "photo.html")
    page.expect_count("#board image", 9)
    assert page.find("#board").size["height"] > 200


def test_a_photo_is_solved_card_by_card_in_the_app(page, client):
    page.open(client.url)
    page.find("#file-choosePhoto").send_keys(str(PHOTO))
    page.click("#step-solution[href]")
    page.expect(".status", "Solved.")
    page.click("#do-nudge")
    for _ in range(8):
        page.click("#do-nextCard")
    page.expect(".status", "This is the last card.")


def test_a_text_is_solved_and_played_in_the_app(page, client):
    page.open(f"{client.url}#text")
    page.find("#file-openFile").send_keys(str(FROGS))
    page.expect(".status", "9 cards")
    page.click("#do-solve")
    page.expect(".status", "There are 7 different solutions.")
    page.click("#do-playIt")
    page.click("#way-back")
    page.expect_count("#board .badge", 9)


def test_a_list_with_an_image_is_typed_and_played_in_the_app(page, client):
    page.open(f"{client.url}#make/pairs")
    for cell, text in {"0-0": "$x^2$", "0-1": "square", "1-0": "photo"}.items():
        page.find(f"#cell-{cell}").send_keys(text)
    page.click("#cell-1-1")
    page.find("#file-addImages").send_keys(str(PHOTO))
    page.expect(".verdict", "2 pairs on 3 cards, with exactly one solution.")
    page.expect_count("#board .edge-text", 4)
    page.click("#do-playIt")
    for laid in range(1, 4):
        page.click("#hint")
        page.expect_count("#board .filled", laid)
    page.expect("#status", "Solved by the hints.")
