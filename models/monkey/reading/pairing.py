"""Decides which label fits which: from `halves:` and `pair:` lines, or else from the spellings.

A pairing rule is "sign" (`a+` fits `a-`), "case" (`a` fits `A`), "none" (each label fits itself),
or a `Scheme` of words (`red head` fits `red tail`).
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from knobel.models.errors import InputError
from knobel.models.monkey.half_words import (
    WORD_PAIRS,
    Scheme,
    given_scheme,
    infer_scheme,
    word_schemes,
)
from knobel.models.monkey.puzzle import Label
from knobel.models.monkey.reading.draft import Draft, Topic
from knobel.models.words import quoted

_MINUS = "-\u2212\u2010\u2011\u2012\u2013\u2014\ufe63\uff0d"
PLAIN_MINUS = str.maketrans(dict.fromkeys(_MINUS, "-"))
_OTHER_SIGN = {"+": "-", "-": "+"}
_DECIDE = "decide it with a halves: line or --halves"


def pair_labels(draft: Draft, frame: Sequence[str]) -> dict[str, Label]:
    """The label, with its partner, for each spelling in a file."""
    settings, edges = draft.settings, [*draft.edge_texts, *frame]
    counts = Counter(edges)
    rule = _pairing_rule(draft, edges)
    pairs = settings.pairs or ([] if settings.halves else _pairs_with_one_sign(counts))

    # Spellings such as `Red+` and `red +` are one label, which is named by the first of them.
    key_of = _spelling_key(rule, strict=settings.halves is not None)
    paired = [name for pair in pairs for name in pair]
    mentioned = [*counts, *filter(None, [settings.border]), *paired]
    spelling: dict[object, str] = {}
    for name in mentioned:
        spelling.setdefault(key_of(name), name)

    names = list(spelling.values())
    mates = rule.mates(names) if isinstance(rule, Scheme) else mates_by_rule(str(rule), names)
    mates |= _explicit_mates([(spelling[key_of(a)], spelling[key_of(b)]) for a, b in pairs])
    labels = {}
    for typed in mentioned:
        name = spelling[key_of(typed)]
        mate = mates.get(name, name)
        labels[typed] = Label(name, spelling.get(key_of(mate), mate))

    is_stated = settings.halves or settings.pairs or any(map(_has_trailing_sign, counts))
    border_last = sorted(counts, key=lambda name: name == settings.border)
    description = _describe([labels[name] for name in border_last])
    if not is_stated and isinstance(rule, Scheme) and rule.pairs[0] in WORD_PAIRS:
        draft.inferred.append(description)  # Words such as head and tail leave nothing to guess.
    elif not is_stated or pairs != settings.pairs:
        draft.guess(Topic.HALVES, description)
    return labels


def _pairing_rule(draft: Draft, edges: Sequence[str]) -> str | Scheme:
    halves, pairs = draft.settings.halves, draft.settings.pairs
    if isinstance(halves, tuple):
        return given_scheme(halves, Counter(edges))
    if halves or any(map(_has_trailing_sign, edges)):
        return halves or "sign"
    if not pairs:
        return _infer_rule(edges, draft.edges)
    # With pair: lines, nothing else is inferred, except that `red head` fits `red tail`.
    paired = {name.lower() for pair in pairs for name in pair}
    schemes = word_schemes({name for name in edges if name.lower() not in paired})
    return schemes[0] if len(schemes) == 1 else "sign"


def _pairs_with_one_sign(names: Collection[str]) -> list[tuple[str, str]]:
    """Where only one of the two signs is ever written, `red-` fits `red`."""
    signed = [name for name in names if _has_trailing_sign(name)]
    lower = {name.lower() for name in names}
    pairs = [(name, name[:-1].strip()) for name in signed]
    found = sum(unsigned.lower() in lower for _, unsigned in pairs)
    uses_one_sign = len({name[-1] for name in signed}) == 1
    return pairs if uses_one_sign and 2 * found > len(pairs) else []  # Most must occur unsigned.


def mates_by_rule(rule: str, names: Sequence[str]) -> dict[str, str]:
    """The mates under `sign`, `case` or `none`. A label that is left out fits itself."""
    if rule == "case":
        return {name: name.swapcase() for name in names if name.swapcase().swapcase() == name}
    if rule == "none":
        return {}
    if any(map(_has_trailing_sign, names)):
        return {n: n[:-1] + _OTHER_SIGN[n[-1]] for n in names if _has_trailing_sign(n)}
    signed = [name for name in names if _has_leading_sign(name)]
    if signed and all(name[0] == "-" for name in signed):  # 1 and -1; 0 has no sign to change.
        return {n: n[1:].strip() if n in signed else f"-{n}" for n in names if n not in ("0", "-")}
    return {name: _OTHER_SIGN[name[0]] + name[1:] for name in signed}


def _spelling_key(rule: str | Scheme, *, strict: bool) -> Callable[[str], object]:
    """A function with one key for all spellings of a label. If `strict`, `a +` is not `a+`."""
    if isinstance(rule, Scheme):
        return lambda name: rule.split(name) or name.lower()
    if rule == "sign" and not strict:
        return lambda name: re.sub(r"^([+-]) | ([+-])$", r"\1\2", name.lower())
    return str if rule == "case" else str.lower


def _explicit_mates(pairs: list[tuple[str, str]]) -> dict[str, str]:
    mates: dict[str, str] = {}
    for pair in pairs:
        for name, mate in (pair, pair[::-1]):
            if mates.setdefault(name, mate) != mate:
                raise InputError(
                    f"{quoted(name)} is paired with both {quoted(mates[name])} and "
                    f"{quoted(mate)}, but a label can fit only one; keep one pair."
                )
    return mates


def _has_trailing_sign(name: str) -> bool:
    return len(name) > 1 and name[-1] in "+-"


def _has_leading_sign(name: str) -> bool:
    return len(name) > 1 and name[0] in "+-"


def _infer_rule(edges: Sequence[str], per_card: int) -> str | Scheme:
    names = set(edges)
    if any(map(_has_leading_sign, names)):
        _refuse_missing_plus(names)
        return "sign"
    if scheme := infer_scheme(Counter(edges)):
        return scheme
    _refuse_marked_halves(names)
    return "case" if _case_marks_halves(edges, per_card) else "none"


def _refuse_missing_plus(names: set[str]) -> None:
    if any(name[0] == "+" for name in names):
        for name in sorted(names):
            if f"-{name}" in names or f"+{name}" in names:
                raise InputError(
                    f"{quoted(name)} could be {quoted('+' + name)} or fit itself; write every "
                    "plus sign or none, or keep it as it is with halves: sign."
                )


def _refuse_marked_halves(names: set[str]) -> None:
    """`a` and `a'` look like halves, in a notation that has no rule here."""
    twins = sorted(name for name in names if name.strip("'*!~^") in names - {name})
    if 4 * len(twins) > len(names):  # More than half of the names are in such a pair.
        plain = twins[0].strip("'*!~^")
        raise InputError(
            f"{quoted(plain)} and {quoted(twins[0])} may be halves, or each may fit itself; "
            f"decide it with lines like pair: {plain} {twins[0]}, or with halves: none."
        )


def _case_marks_halves(edges: Sequence[str], per_card: int) -> bool:
    """Whether `A` and `a` are two halves. Raises InputError if that cannot be told."""
    names = set(edges)
    twins = sorted(name for name in names if name.isupper() and name.lower() in names)
    if not twins:
        return False
    pictures = {name.lower() for name in names if name.lower() != name.upper()}
    widespread = 2 * len(twins) >= len(pictures)  # At least half occur in both cases.
    if all(re.fullmatch(r"[^\W\d]\d*", picture) for picture in pictures):  # Such as `a` or `a1`.
        # An editor that capitalises each line makes capitals too, but only on the first edge.
        only_first_edges = all(
            name.isupper() == (n % per_card == 0) for n, name in enumerate(edges)
        )
        if widespread and not only_first_edges:
            return True
    elif not widespread:
        return False
    raise InputError(
        f"{quoted(twins[0])} and {quoted(twins[0].lower())} could be two halves or one label; "
        f"{_DECIDE}: case or none."
    )


def _describe(labels: list[Label]) -> str:
    halves = [label for label in labels if label.name != label.mate]
    if not halves:
        return "each label fits itself"
    whole = list(dict.fromkeys(label.name for label in labels if label.name == label.mate))
    rest = f" (but {', '.join(map(quoted, whole[:4]))} only itself)" if whole else ""
    return f"{quoted(halves[0].name)} fits {quoted(halves[0].mate)} and so on{rest}"
