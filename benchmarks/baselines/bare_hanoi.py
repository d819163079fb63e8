"""Speed baseline: the textbook recursion, with one buffered `print` a move."""

import sys


def move(disks: int, source: str, target: str, spare: str) -> None:
    if disks:
        move(disks - 1, source, spare, target)
        print(f"{disks}{source}{target}")
        move(disks - 1, spare, target, source)


if __name__ == "__main__":
    move(int(sys.argv[1]), "A", "C", "B")
