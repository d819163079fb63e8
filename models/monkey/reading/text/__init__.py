"""Reads typed text into a draft of settings and cards.

Setting lines are taken out first. If a header names the four sides and has further columns, the
rest is read by `tables`. Otherwise it is read by `lists`.
"""

from knobel.models.monkey.reading.draft import Draft, on_line
from knobel.models.monkey.reading.fields import split_fields, split_words
from knobel.models.monkey.reading.ignored_content import ignore_lines
from knobel.models.monkey.reading.lines import Line, take_settings
from knobel.models.monkey.reading.settings import Settings
from knobel.models.monkey.reading.text.lists import read_list
from knobel.models.monkey.reading.text.tables import is_table, read_table
from knobel.models.monkey.side_names import Order, find_sides, format_order


def read_text(text: str, options: Settings) -> Draft:
    draft = Draft(Settings())
    lines = take_settings(text, draft.settings)
    found = _find_header(lines)
    if found is None:
        return read_list(draft, lines, options)
    index, order = found
    header, below = lines[index], lines[index + 1 :]
    ignore_lines(draft, lines[:index], "a title")
    with on_line(header.number):
        draft.settings.set("order", order, header.number)
    if not options.order:
        draft.inferred.append(f"the header orders the sides {format_order(order)}")
    if is_table(header, below):
        return read_table(draft, header, below)
    return read_list(draft, below, options, may_have_title=False)


def _find_header(lines: list[Line]) -> tuple[int, Order] | None:
    """The first line that names the four sides, unless those names are the cards' labels."""
    for index, line in enumerate(lines):
        for names in (split_fields(line.text), split_words(line.text)):
            if _may_be_header(line) and (sides := find_sides(names)):
                others = [one.with_id().body for one in lines if one is not line]
                labels = {x for one in others for x in (*split_fields(one), *split_words(one))}
                found = {names[column] for column in sides}
                lone_letters = not others and all(len(name) == 1 for name in found)
                is_card = found <= labels or lone_letters
                return None if is_card else (index, tuple(sides.values()))
    return None


def _may_be_header(line: Line) -> bool:
    """`Sides: N S W E` may be, and `1: N S W E` is a card."""
    card_id = line.with_id().id
    return card_id is None or card_id.lower() in ("sides", "edges", "seiten", "kanten", "format")
