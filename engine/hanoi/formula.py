"""Shortest routes without search, under the classic rule."""

from random import Random

from knobel.engine.hanoi.route import Route, Segment, Transfer
from knobel.engine.hanoi.task import Places, Task
from knobel.models.hanoi.position import Move, Rule


def applies(task: Task) -> bool:
    between_towers = len(set(task.start)) <= 1 and len(set(task.goals[0])) <= 1
    return task.rule is Rule.CLASSIC and (task.pegs == 3 or between_towers)


def is_proven(task: Task) -> bool:
    """Bousch (2014) proved Frame-Stewart optimal for four pegs. Beyond, it is a conjecture."""
    return task.pegs <= 4 or not task.disks


def shortest_route(task: Task) -> Route:
    if not task.disks:
        return Route([])
    largest, (goal,) = task.disks, task.goals
    source, target = task.start[-1], goal[-1]
    spares = tuple(peg for peg in range(task.pegs) if peg not in (source, target))
    if task.pegs > 3:
        return Route([Transfer(1, largest, source, target, spares)])

    # The largest disk moves once or twice, and either can be shorter (Hinz; Romik, math/0310109).
    before, after, (spare,) = task.start[:-1], goal[:-1], spares
    once = _distance(before, spare) + 1 + _distance(after, spare)
    twice = _distance(before, target) + 1 + (1 << largest - 1) + _distance(after, source)
    if once <= twice:
        return Route(
            [*_gather(before, spare), Move(largest, source, target), *_scatter(spare, after)]
        )
    detour: list[Segment] = [
        Move(largest, source, spare),
        Transfer(1, largest - 1, target, source, (spare,)),
        Move(largest, spare, target),
    ]
    return Route([*_gather(before, target), *detour, *_scatter(source, after)])


def _distance(places: Places, peg: int) -> int:
    """The moves to a tower on `peg`: a binary digit for each disk, 1 if it is out of place."""
    digits = "0"
    for place in reversed(places):
        digits += "01"[place != peg]
        peg = peg if place == peg else 3 - place - peg
    return int(digits, 2)


def needed_moves(places: Places, peg: int) -> list[Move]:
    """On the way to a tower on `peg`, the next move of each disk that is out of place.

    From the largest disk down, each either lies where it is wanted, or must go there once the
    smaller ones have gathered on the third peg.
    """
    moves = []
    for disk in range(len(places), 0, -1):
        if (source := places[disk - 1]) != peg:
            moves.append(Move(disk, source, peg))
            peg = 3 - source - peg
    return moves


def _gather(places: Places, peg: int) -> list[Segment]:
    if len(set(places)) == 1 and places[0] != peg:
        return [Transfer(1, len(places), places[0], peg, (3 - places[0] - peg,))]
    segments: list[Segment] = []
    for move in reversed(needed_moves(places, peg)):
        disk, source, target = move
        segments += [move, Transfer(1, disk - 1, 3 - source - target, target, (source,))]
    return segments


def _scatter(peg: int, places: Places) -> list[Segment]:
    """Gathering, played backwards."""
    return [
        segment._replace(source=segment.target, target=segment.source)
        for segment in reversed(_gather(places, peg))
    ]


def places_at(distance: int, disks: int, peg: int, random: Random) -> Places:
    """A random position this far from a tower: each bit of `distance` says if a disk is astray."""
    places = []
    for disk in range(disks, 0, -1):
        place = (peg + 1 + (random.random() < 0.5)) % 3 if distance >> disk - 1 & 1 else peg
        places.append(place)
        peg = peg if place == peg else 3 - place - peg
    return tuple(reversed(places))
