"""Writing a puzzle file that leaves nothing to be inferred."""

import re

from knobel.models.monkey.puzzle import Label, Puzzle
from knobel.models.monkey.reading.pairing import mates_by_rule
from knobel.models.monkey.reading.settings import nearest_setting


def format_puzzle(puzzle: Puzzle) -> str:
    labels = list(dict.fromkeys([*puzzle.labels, *filter(None, [puzzle.border])]))
    lines = [f"name: {_quote(puzzle.name, spaces=True)}"] if puzzle.name else []
    lines.append(f"size: {puzzle.size}")
    if puzzle.border:
        lines.append(f"border: {_quote(puzzle.border.name)}")
    elif any(label.name == "0" for label in labels):
        lines.append("border: none")
    if not puzzle.rotate:
        lines.append("rotate: no")
    lines += _pairing(labels)
    for card in puzzle.cards:
        # A bare word before the colon could be taken for a setting, a title or a rule.
        plain = not nearest_setting(card.id) and re.search(r"\d|^\w\w?$", card.id)
        edges = " ".join(_quote(label.name) for label in card.edges)
        lines.append(f"{'' if plain else 'Card '}{card.id}: {edges}")
    return "\n".join(lines) + "\n"


def _pairing(labels: list[Label]) -> list[str]:
    """The first rule that gives every label its mate; failing that, the pairs one by one."""
    names = [label.name for label in labels]
    spellings = {name for label in labels for name in label}
    case_matters = len({name.lower() for name in spellings}) < len(spellings)
    rules = ["case"] if case_matters else ["none", "sign"]
    for rule in rules:
        mates = mates_by_rule(rule, names)
        if all(mates.get(name, name) == mate for name, mate in labels):
            return [f"halves: {rule}"]
    pairs = {frozenset(label): label for label in labels if case_matters or label != label.partner}
    return [f"halves: {rules[0]}", *(f"pair: {_quote(a)} {_quote(b)}" for a, b in pairs.values())]


def _quote(text: str, *, spaces: bool = False) -> str:
    if re.fullmatch(r"[\w+/ -]+" if spaces else r"[\w+/-]+", text) and text.lower() != "none":
        return text
    return '"' + text.replace('"', '""') + '"'
