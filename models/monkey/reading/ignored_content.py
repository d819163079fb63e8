"""Checks what a file holds besides cards and settings: titles, other columns, other JSON keys.

Ignoring a rule such as "do not rotate" would give a wrong answer. So content that looks like a
rule is refused, or gets a warning if it may be harmless.
"""

import re

from knobel.models.monkey.reading.draft import Draft, normalize, on_line
from knobel.models.monkey.reading.fields import DELIMITERS, split_words
from knobel.models.monkey.reading.lines import KEY, Line
from knobel.models.monkey.reading.settings import NAMES, SIZE, nearest_setting, unknown_setting
from knobel.models.monkey.side_names import SIDE_WORDS
from knobel.models.words import quoted

_MAX_LINE_SEARCHED = 999  # In characters. These limits keep the pattern matching quick.
_MAX_NAME_SEARCHED = 99
# Words by which a sentence states a rule.
_RULE = (
    r"\w*rotat\w*|turn(?:s|ed|ing|able)?|\w*dreh\w*|flip\w*|mirror\w*|\w*spiegel\w*|borders?|rand"
    r"|frame|rahmen|fix(?:ed|iert)?|locked|pinned|clues?|wrap\w*|tor(?:us|oidal)|halves"
)
# In the name of a key or a column, these do too.
_RULE_NAME = (
    rf"{_RULE}|rot|hints?|given|placed|placements?|pos|position|orientation|size|gr(?:ö|oe)(?:ß|ss)e"
    r"|width|height|breite|höhe|rows?|cols?|columns?|zeilen?|spalten?|grid|board|shape|rim|outer"
    r"|pair(?:s|ing)?|mates?|match\w*|order|rules?|constraints?|count|copies|qty|quantity|anzahl"
)
_EDGE_PART_NAME = "|".join([*SIDE_WORDS, "half", "hälfte", "part", "sign", "edge", "side"])
_HARMLESS_NAME = (
    r"id|title|titel|name|author|autor|by|source|quelle|url|https?|links?|date|datum|year|jahr"
    r"|created|version|schema|licen[cs]e|publisher|verlag|notes?|notiz|comments?|kommentar|remarks?"
    r"|bemerkung|description|beschreibung|family|tags|meta(?:data)?|seed|image|pictures|bilder"
    r"|motive|colou?rs|farben|labels|cards|karten|pieces|tiles|puzzle|score|solutions|total|sum"
    r"|difficulty|work|inferred|warnings"
)


def ignore_lines(draft: Draft, lines: list[Line], what: str) -> None:
    """Skip these lines as `what`, such as "a title". A title also names the puzzle."""
    if not lines:
        return
    for line in lines:
        refuse_setting(line)
        if size := re.search(rf"(?<![0-9]){SIZE}", line.text):
            draft.titled_size = int(size[1]), int(size[2])
        if _has_rule_word(line) or (not size and _looks_like_a_setting(line)):
            draft.doubt(
                f"{quoted(normalize(line.text))} was taken for {what}, and sets no rule; "
                "if it should, write a setting such as rotate: no, and otherwise put # before it.",
                line.number,
            )
    first, last = lines[0].number, lines[-1].number
    where = f"line {first} is" if first == last else f"lines {first} to {last} are"
    draft.inferred.append(f"{where} {what}")
    if what == "a title" and draft.settings.name is None:
        without_csv_marks = re.sub(r'[\t;|]|^"|"[,;\t]*$', " ", lines[0].text)
        draft.settings.name = normalize(without_csv_marks).strip(", ")


def refuse_setting(line: Line) -> None:
    """Refuse a `key: value` line that looks like a setting, but whose key is unknown."""
    keyed = KEY.match(line.text)
    if not keyed or len(keyed[1]) <= 2 or re.search(r"\d", keyed[1]) or _is_harmless(keyed[1]):
        return  # A short key, or one with a digit, may be a card's id.
    key, value = keyed[1], keyed[2].strip(f" {DELIMITERS}([{{")
    if len(split_words(value)) == 1 or (_may_name_a_rule(key) and re.search(r"\d", value)):
        with on_line(line.number):
            raise unknown_setting(key)


def ignore_column(draft: Draft, name: str, line: int | None) -> None:
    """Skip a column of a table, or a key that the cards have in JSON."""
    remark = f"the column {quoted(name)} is ignored"
    if remark not in draft.inferred:
        draft.inferred.append(remark)
        if _may_name_a_rule(name):
            draft.doubt(
                f"{remark}, so each card counts once and may lie anywhere; list copies one by "
                "one, give fixed cards as clues, and remove the column.",
                line,
            )
        elif _has_word_matching(_EDGE_PART_NAME, name):
            remedy = "if it belongs to an edge, write each edge in one column, as in `red head`"
            draft.doubt(f"{remark}; {remedy}, and otherwise remove it.", line)


def ignore_key(draft: Draft, key: str) -> None:
    if _may_name_a_rule(key):
        raise unknown_setting(key)
    draft.inferred.append(f"the key {quoted(key.lower())} is ignored")
    if not _is_harmless(key):
        draft.doubt(
            f"the key {quoted(key)} is unknown, and sets no rule; remove it, or use one of "
            f"{', '.join(NAMES)}.",
            None,
        )


def _has_rule_word(line: Line) -> bool:
    return bool(re.search(rf"(?i)\b(?:{_RULE})\b", line.text[:_MAX_LINE_SEARCHED]))


def _looks_like_a_setting(line: Line) -> bool:
    keyed = KEY.match(line.text)
    key, value = keyed.groups() if keyed else ("", "")
    if keyed and not _is_harmless(key) and (_may_name_a_rule(key) or re.search(r"\d", value)):
        return True
    only_numbers = not re.search(r"[^\W\d]", line.text) and re.search(r"\d", line.text)
    setting = r"^\W*(?:size|board|pair|order|rows|cols|width|height)\b(?! of)"
    return bool(only_numbers or re.search(setting, line.text[:_MAX_LINE_SEARCHED], re.IGNORECASE))


def _may_name_a_rule(name: str) -> bool:
    resembles_setting = nearest_setting(name[:_MAX_NAME_SEARCHED]) not in (None, "name")
    may_be_typo = resembles_setting and not _has_word_matching(_HARMLESS_NAME, name)
    return may_be_typo or _has_word_matching(_RULE_NAME, name)


def _is_harmless(name: str) -> bool:
    return _has_word_matching(_HARMLESS_NAME, name) and not _may_name_a_rule(name)


def _has_word_matching(pattern: str, name: str) -> bool:
    """Whether a word of a name such as `allow_rotation` or `maxScore` matches."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_MAX_NAME_SEARCHED])
    words = re.findall(r"[^\W\d_]+", spaced.lower())
    return any(re.fullmatch(pattern, word) for word in words)
