"""The page knows a label as a number, a *half*: picture n has the halves 2n and 2n + 1."""

from collections.abc import Iterable

from knobel import monkey


class LabelNumbers:
    def __init__(self, puzzle: monkey.Puzzle, first: Iterable[monkey.Label] = ()) -> None:
        """`first` has the halves 0, 2, 4 and so on, where the page has numbered them itself."""
        self.pictures: list[monkey.Label] = []
        self._numbers: dict[monkey.Label, int] = {}
        for label in (*first, *puzzle.labels, *puzzle.outer_labels.values()):
            if label not in self._numbers:
                self._numbers[label.partner] = 2 * len(self.pictures) + 1
                self._numbers[label] = 2 * len(self.pictures)
                self.pictures.append(label)

    def __getitem__(self, label: monkey.Label) -> int:
        return self._numbers[label]

    def of(self, edges: Iterable[monkey.Label | None]) -> list[int | None]:
        return [label and self[label] for label in edges]
