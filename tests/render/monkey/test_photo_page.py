"""The page that shows a solution in the photographed cards."""

import pytest

from knobel import monkey
from support import ROOT


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_solution_fits_a_phone_with_every_card(visit, tmp_path, lang):
    reading = monkey.read_photo(ROOT / "examples" / "photo.jpg")
    monkey.save_photo_page(reading, tmp_path / "solution.html", lang=lang)
    page = visit(tmp_path / "solution.html", phone=True)
    assert page.get_attribute("html", "lang") == lang
    assert page.locator("img, image").count() >= len(reading.cards)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
