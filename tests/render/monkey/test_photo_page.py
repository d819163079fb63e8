"""The offline page that shows a solution with the photographed cards."""

from knobel import monkey
from support import ROOT


def test_the_solution_fits_a_phone_in_both_languages(visit, tmp_path):
    reading = monkey.read_photo(ROOT / "examples" / "photo.jpg")
    monkey.save_photo_page(reading, tmp_path / "solution.html", lang="de")
    page = visit(tmp_path / "solution.html", phone=True)
    card_ids = [placement.card.id for placement in reading.solution.placed.values()]
    for lang, word in (("de", "Karte"), ("en", "Card")):
        assert page.get_attribute("html", "lang") == lang
        labels = [badge.get_attribute("aria-label") for badge in page.locator(".badge").all()]
        assert [label.split()[:2] for label in labels] == [[word, card_id] for card_id in card_ids]
        assert page.locator("#board image").count() == len(reading.cards)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.click("#language")
