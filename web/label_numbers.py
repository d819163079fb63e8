"""Numbers a puzzle's labels for the page: picture n has the labels 2n and 2n + 1.

The page's scripts call such a number a `half`.
"""

from collections.abc import Iterable

from knobel import monkey


class LabelNumbers:
    def __init__(self, puzzle: monkey.Puzzle, page_order: Iterable[monkey.Label] = ()) -> None:
        """If the page has numbered the pictures itself, `page_order` has labels 0, 2, 4, ..."""
        self.pictures: list[monkey.Label] = []  # The even-numbered label of each picture.
        self._numbers: dict[monkey.Label, int] = {}
        for label in (*page_order, *puzzle.labels, *puzzle.outer_labels.values()):
            if label not in self._numbers:
                # The partner comes first, so that a label that fits itself gets the even number.
                self._numbers[label.partner] = 2 * len(self.pictures) + 1
                self._numbers[label] = 2 * len(self.pictures)
                self.pictures.append(label)

    def __getitem__(self, label: monkey.Label) -> int:
        return self._numbers[label]

    def of(self, edges: Iterable[monkey.Label | None]) -> list[int | None]:
        return [None if label is None else self[label] for label in edges]
