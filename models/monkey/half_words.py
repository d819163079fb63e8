"""Recognises labels that name a picture and one of its halves: `red head`, `KopfRot`, `RH`.

A `Scheme` says which words mark the halves, and at which end of the label they are. It is given
by a `halves:` line, or inferred from lists of common English and German words and initials.
Throughout, `edges` says for each label's name on how many edges it occurs.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.words import quoted

Pair = tuple[str, str]


def _pairs(text: str) -> tuple[Pair, ...]:
    return tuple((a, b) for a, _, b in (pair.partition("/") for pair in text.split()))


# In each pair, the half that is drawn as the head comes first.
WORD_PAIRS = _pairs(
    "head/tail heads/tails head/body head/belly head/feet head/foot head/legs face/body "
    "top/bottom upper/lower up/down front/back front/rear left/right plus/minus male/female "
    "out/in tab/blank kopf/bauch kopf/schwanz kopf/körper kopf/koerper kopf/rumpf kopf/fuß "
    "kopf/fuss kopf/füße kopf/fuesse kopf/beine kopf/po oben/unten oberteil/unterteil "
    "vorne/hinten vorn/hinten vorderteil/hinterteil links/rechts"
)
LETTER_PAIRS = _pairs("h/t h/b h/f t/b f/b u/d u/l l/r k/b k/s k/f o/u v/h")
KNOWN_WORDS = frozenset(word for pair in WORD_PAIRS + LETTER_PAIRS for word in pair)
_GERMAN_NOUNS = frozenset(
    word for pair in WORD_PAIRS if pair[0] == "kopf" or pair[0].endswith("teil") for word in pair
)
_SEPARATORS = " _/.:-("


class Half(NamedTuple):
    picture: str  # In lower case, like `word`.
    word: str


class Scheme(NamedTuple):
    """Pairs of words, and whether they stand at the end of a label or at its start."""

    pairs: tuple[Pair, ...]
    at_end: bool
    prefix: str = ""  # A start that all labels share, such as `half.` in source code.

    def __str__(self) -> str:
        return " and ".join("/".join(pair) for pair in self.pairs)

    def split(self, name: str) -> Half | None:
        """The picture and the half's word in a label, or None if it has no such word."""
        lower = name.lower().removeprefix(self.prefix).removesuffix(")")
        for word in sorted({word for pair in self.pairs for word in pair}, key=len, reverse=True):
            rest = lower.removesuffix(word) if self.at_end else lower.removeprefix(word)
            if rest != lower and (picture := rest.strip(_SEPARATORS)):
                if word in _GERMAN_NOUNS:
                    picture = _without_german_ending(picture)
                return Half(picture, word)
        return None

    def complete_pictures(self, names: Iterable[str]) -> set[str]:
        """The pictures of which two halves occur."""
        halves = {half for name in names if (half := self.split(name))}
        counts = Counter(half.picture for half in halves)
        return {picture for picture, count in counts.items() if count > 1}

    def coverage(self, edges: Counter[str]) -> float:
        """The share of all edges whose label has one of the words."""
        return sum(count for name, count in edges.items() if self.split(name)) / edges.total()

    def mates(self, names: Sequence[str]) -> dict[str, str]:
        """The partner of each half. A partner that is on no card gets a matching spelling."""
        halves = {name: half for name in names if (half := self.split(name))}
        name_of_half: dict[Half, str] = {}
        for name, half in halves.items():
            name_of_half.setdefault(half, name)
        mates = {}
        for name, (picture, word) in halves.items():
            others = [b if word == a else a for a, b in self.pairs if word in (a, b)]
            wanted = [Half(picture, other) for other in others]
            present = [name_of_half[half] for half in wanted if half in name_of_half]
            if len(present) > 1:
                raise InputError(
                    f"{quoted(name)} could fit {quoted(present[0])} or {quoted(present[1])}; "
                    "decide it with a halves: line or --halves."
                )
            mates[name] = present[0] if present else self._with_other_word(name, word, others[0])
        return mates

    def _with_other_word(self, name: str, word: str, other: str) -> str:
        """`name` with `other` in place of `word`, in the same case: `RedHead` gives `RedTail`."""
        start = len(name.removesuffix(")")) - len(word) if self.at_end else len(self.prefix)
        typed = name[start : start + len(word)]
        if typed.isupper():
            other = other.upper()
        elif typed.istitle():
            other = other.title()
        return name[:start] + other + name[start + len(word) :]


def _without_german_ending(picture: str) -> str:
    """Drop adjective endings, so that `roter Kopf` and `rote Beine` are halves of one picture."""
    return re.sub(r"(?<=\w{3})e[mnrs]?\b", "", picture)


def given_scheme(pair: Pair, edges: Counter[str]) -> Scheme:
    """The scheme for `halves: head/tail`, with the words at whichever end more edges have them."""
    schemes = [Scheme((pair,), at_end=True), Scheme((pair,), at_end=False)]
    scheme = max(schemes, key=lambda one: one.coverage(edges))
    if not scheme.coverage(edges):
        raise InputError(f"no label starts or ends with {' or '.join(pair)}; check halves.")
    return scheme


def infer_scheme(edges: Counter[str]) -> Scheme | None:
    """The known scheme that pairs these labels, if any. Raises InputError if that is ambiguous."""
    schemes = word_schemes(edges) or _letter_schemes(edges)
    if len(schemes) > 1:
        raise InputError(
            f"the halves could be {schemes[0]} or {schemes[1]}; "
            "decide it with a halves: line or --halves."
        )
    unexplained = [name for name in edges if not (schemes and schemes[0].split(name))]
    if pair := _unknown_pair(unexplained):
        raise InputError(
            f"{quoted(pair[0])} and {quoted(pair[1])} may mark the halves of a picture, or each "
            f"label may fit itself; decide it with halves: {pair[0]}/{pair[1]} or halves: none "
            "(or --halves), or with pair: lines."
        )
    return schemes[0] if schemes else None


def word_schemes(names: Collection[str]) -> list[Scheme]:
    """The known words that mark both halves of a picture, at the end or at the start."""
    schemes = []
    for at_end in (True, False):
        prefix = "" if at_end else _common_namespace(names)
        pairs = [p for p in WORD_PAIRS if Scheme((p,), at_end, prefix).complete_pictures(names)]
        if pairs:
            schemes.append(Scheme(tuple(pairs), at_end, prefix))
    return schemes


def _common_namespace(names: Collection[str]) -> str:
    """What stands before all labels that were pasted from source code, such as `Half.`."""
    starts = {re.sub(r"^([^\W_]+(?:\.|::|_))?.*", r"\1", name.lower()) for name in names}
    start = starts.pop() if len(starts) == 1 else ""
    return "" if start.strip("._:") in KNOWN_WORDS else start


def _letter_schemes(edges: Counter[str]) -> list[Scheme]:
    """The known initials that mark halves, such as the H and T of `RH` and `RT`.

    A letter occurs by chance more easily than a word, so most edges must have one of the two.
    """
    schemes = []
    for at_end in (True, False):
        codes: Counter[str] = Counter()  # The labels whose mark is a single character.
        for name, count in edges.items():
            _, mark = split_off_mark(name, at_end)
            if len(mark) == 1:
                codes[name] = count
        for pair in LETTER_PAIRS:
            scheme = Scheme((pair,), at_end)
            covered = sum(count for name, count in codes.items() if scheme.split(name))
            if covered > 0.8 * edges.total() and scheme.complete_pictures(codes):
                schemes.append(scheme)
    return schemes


def _unknown_pair(names: list[str]) -> Pair | None:
    """Two marks that come with the same pictures, as `x` and `y` do in `ax ay bx by`."""
    for at_end in (True, False):
        pictures: dict[str, set[str]] = {}
        for picture, mark in (split_off_mark(name, at_end) for name in names):
            if mark:
                pictures.setdefault(mark, set()).add(picture)
        common = sorted(pictures, key=lambda mark: -len(pictures[mark]))
        if len(common) > 1:
            both = pictures[common[0]] & pictures[common[1]]
            paired_labels = 2 * len(both)
            all_labels = len({name.lower() for name in names})
            # A few such labels may be chance, so a clear majority must be paired.
            if len(both) > 1 and paired_labels > 0.6 * all_labels:
                return common[0], common[1]
    return None


def split_off_mark(name: str, at_end: bool) -> tuple[str, str]:
    """Split `redHead` into `red` and the mark `head`. A label of one part has an empty mark."""
    # The parts are words (also in camel case), numbers and punctuation marks.
    parts = re.findall(r"[A-ZÄÖÜ]?[^\W\d_A-ZÄÖÜ]+|[A-ZÄÖÜ]+(?![a-z])|\d+|[^\w\s/.:-]", name)
    if len(parts) == 1 and len(name) <= 3 and name.isalpha():
        parts = list(name)  # So short a word may be a code of initials, such as `rh`.
    if len(parts) < 2:
        return name.lower(), ""
    mark = parts.pop(-1 if at_end else 0)
    return " ".join(parts).lower(), mark.lower()
