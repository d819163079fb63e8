"""Cutting one line into pieces, with quotes respected."""

import re

# Inside double quotes, "" is one quote, as in CSV. A quote within a word is an apostrophe.
_QUOTED = r"""(?<![^\s,;|:(\[{])(?:"(?:[^"]|"")*+"|'[^',;|\t]++')(?![^\s,;|)\]}])"""
_PIECE = re.compile(rf"{_QUOTED}|.")
_WORD = re.compile(rf"{_QUOTED}|[^\s,;|]+")
_GROUP = re.compile(rf"[\[({{]((?:{_QUOTED}|[^\[\](){{}}])*+)[\])}}]")
DELIMITERS = "\t;|,"


def without_comment(line: str) -> str:
    """`#` starts a comment at the start of a line or after a space."""
    for match in re.finditer(rf"{_QUOTED}|(?<!\S)#", line):
        if match[0] == "#":
            return line[: match.start()]
    return line


def split_words(text: str) -> list[str]:
    """Cut at spaces and delimiters alike."""
    return [_unquoted(word) for word in _WORD.findall(text)]


def split_fields(text: str, delimiters: str = DELIMITERS) -> list[str]:
    """Cut at delimiters only. Empty fields are kept, so that columns stay in place."""
    cuts = [piece.start() for piece in _PIECE.finditer(text) if piece[0] in delimiters]
    bounds = zip([-1, *cuts], [*cuts, len(text)], strict=True)
    return [_unquoted(text[start + 1 : end].strip()) for start, end in bounds]


def split_brackets(text: str) -> list[str]:
    """The insides of `[a, b, c, d], [e, f, g, h]`, or the whole text if it is not of that form."""
    groups = _GROUP.findall(text)
    around = _GROUP.sub("", text)
    # In `[a] [b] [c] [d]` the brackets belong to the labels.
    wraps_cards = len(groups) == 1 or all(len(split_words(group)) > 1 for group in groups)
    if groups and wraps_cards and re.fullmatch(r"[\s,;\[\](){}]*", around):
        return groups
    return [text]


def _unquoted(word: str) -> str:
    if not re.fullmatch(_QUOTED, word):
        return word
    return word[1:-1].replace('""', '"') if word[0] == '"' else word[1:-1]
