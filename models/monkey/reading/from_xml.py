"""Reads the XML of Legespiel-Solver (github.com/keilhauer/Legespiel-Solver) into a draft.

There, a <picture> is a label and `matchWithIds` its partner. A <card> has a picture id per side.
"""

import re
from collections import Counter, defaultdict
from typing import NamedTuple
from xml.parsers import expat

from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import MAX_LABEL_LENGTH
from knobel.models.monkey.reading.draft import Draft, normalize, on_line
from knobel.models.monkey.reading.refusals import unknown_notation
from knobel.models.monkey.reading.settings import Settings
from knobel.models.words import quoted

_TAGS = ("name", "numberOfRows", "numberOfColumns", "picture", "card")


class _Element(NamedTuple):
    attributes: dict[str, str]
    line: int
    text: list[str]


def looks_like_xml(text: str) -> bool:
    return bool(re.match(r"\s*<(\?xml|!|(\w+:)?legespiel)", text))


def read_xml(text: str) -> Draft:
    elements = _parse(text.lstrip(), first_line=text[: text.index("<")].count("\n") + 1)
    if elements["card"] and not elements["picture"]:
        raise unknown_notation()
    draft = Draft(Settings(halves="none"), sides_are_named=True)
    texts = {tag: normalize("".join(found[0].text)) for tag, found in elements.items() if found}
    name, rows, cols = (texts.get(tag, "") for tag in ("name", "numberOfRows", "numberOfColumns"))
    draft.settings.name = name
    if rows or cols:
        draft.settings.read("size", f"{rows}x{cols}")
    names = _picture_names(elements["picture"])

    def name_of(picture_id: str) -> str:
        if picture_id not in names:
            raise InputError(f"no picture has the id {quoted(picture_id)}; add it to <pictures>.")
        return names[picture_id]

    for picture in elements["picture"]:
        with on_line(picture.line):
            picture_id = picture.attributes.get("id", "")
            mates = set(re.findall(r"[^\s,;]+", picture.attributes.get("matchWithIds", "")))
            if len(mates) > 1:
                raise InputError(
                    f"the picture {quoted(names[picture_id])} matches {len(mates)} others, "
                    "but a label can fit only one; keep one id in matchWithIds."
                )
            mate = name_of(mates.pop()) if mates else f"mate of picture {picture_id}"
            draft.settings.add_pair([names[picture_id], mate])
    for card in elements["card"]:
        with on_line(card.line):
            sides = [side for side in ("north", "east", "south", "west") if side in card.attributes]
            draft.add_card(None, [name_of(card.attributes[side]) for side in sides], card.line)
    return draft


def _picture_names(pictures: list[_Element]) -> dict[str, str]:
    """Each picture's name by its id. A name that recurs is cut to leave room, and gets the id."""
    names: dict[str, str] = {}
    for picture in pictures:
        picture_id = picture.attributes.get("id", "")
        if picture_id in names:
            raise InputError("two pictures have this id; give each its own.", line=picture.line)
        names[picture_id] = normalize(picture.attributes.get("name") or picture_id)
    uses = Counter(name.lower() for name in names.values())
    return {
        key: name if uses[name.lower()] == 1 else f"{name[: MAX_LABEL_LENGTH - 10]} ({key})"
        for key, name in names.items()
    }


def _parse(text: str, first_line: int) -> dict[str, list[_Element]]:
    """The elements by tag. expat is used directly, because it reports line numbers."""
    elements: dict[str, list[_Element]] = defaultdict(list)
    parser = expat.ParserCreate()

    def line() -> int:
        return parser.CurrentLineNumber + first_line - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        if (tag := tag.rpartition(":")[2]) in _TAGS:
            elements[tag].append(element := _Element(attributes, line(), []))
            parser.CharacterDataHandler = element.text.append

    def end(_tag: str) -> None:
        parser.CharacterDataHandler = None

    def refuse_entities(*_: object) -> None:
        raise InputError("XML entities are not read; remove the DOCTYPE.", line=line())

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.StartDoctypeDeclHandler = refuse_entities
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"this XML is broken ({cause}); correct it.", line=line()) from None
    return elements
