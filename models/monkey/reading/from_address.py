"""Reads the cards of a full board from its address, the URL of an Eternity II board viewer."""

from knobel.models.errors import InputError
from knobel.models.monkey.address import BORDER, EMPTY, parse_address
from knobel.models.monkey.reading.draft import Draft
from knobel.models.monkey.reading.settings import Settings


def read_address(text: str) -> Draft:
    rows, cols, cells = parse_address(text)
    if EMPTY in cells:
        raise InputError(
            f"this address has empty cells ({EMPTY}), so it does not hold every card; "
            "give the puzzle's file, and the address as a layout."
        )
    draft = Draft(Settings(halves="none"), sides_are_named=True)
    draft.settings.read("size", f"{rows}x{cols}")
    has_border = BORDER in "".join(cells)
    if has_border:
        draft.settings.read("border", BORDER)
    remark = f', with the border "{BORDER}"' if has_border else ""
    draft.inferred.append(f"a board address{remark}")
    for cell in cells:
        draft.add_card(None, cell, None)
    return draft
