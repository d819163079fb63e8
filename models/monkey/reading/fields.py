"""Splits one line into words, fields or bracketed groups. Quoted text is never split."""

import csv
import re

# A text in quotes, between separators. "" is one quote, as in CSV; ' in a word is an apostrophe.
_QUOTED = r"""(?<![^\s,;|:=(\[{])(?:"(?:[^"]|"")*+"|'[^',;|\t]++')(?![^\s,;|)\]}])"""
_WORD = re.compile(rf"{_QUOTED}|[^\s,;|]+")
_GROUP = re.compile(rf"[\[({{]((?:{_QUOTED}|[^\[\](){{}}])*+)[\])}}]")
DELIMITERS = "\t;|,"


def replace_unquoted(pattern: str, replacement: str, text: str) -> str:
    """`re.sub`, but what stands in quotes is left as it is."""

    def replace(match: re.Match[str]) -> str:
        return match["quoted"] or match.expand(replacement)

    return re.sub(rf"(?P<quoted>{_QUOTED})|{pattern}", replace, text)


def split_words(text: str) -> list[str]:
    """Cut at spaces and delimiters alike."""
    return [unquoted(word) if re.fullmatch(_QUOTED, word) else word for word in _WORD.findall(text)]


def split_fields(text: str) -> list[str]:
    """Cut at delimiters of any kind. Empty fields are kept."""
    as_csv = re.sub(_QUOTED, lambda match: in_quotes(unquoted(match[0])), text)
    as_csv = replace_unquoted(rf"[{DELIMITERS}]", "\t", as_csv)
    row = next(csv.reader([as_csv], delimiter="\t", skipinitialspace=True))
    return [field.strip() for field in row]


def split_brackets(text: str) -> list[str]:
    """The insides of `[a, b, c, d], [e, f, g, h]`, or the whole text if it is not of that form."""
    groups = _GROUP.findall(text)
    around = _GROUP.sub("", text)
    # In `[a] [b] [c] [d]` the brackets belong to the labels.
    wraps_cards = len(groups) == 1 or all(len(split_words(group)) > 1 for group in groups)
    if groups and wraps_cards and re.fullmatch(r"[\s,;\[\](){}]*", around):
        return groups
    return [text]


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unquoted(text: str) -> str:
    """The inside of a text in quotes."""
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]
