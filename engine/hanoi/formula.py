"""Shortest routes under the classic rule, computed without search. This is the method `formula`.

On three pegs it works between any two positions: the smaller disks gather on one peg, the largest
moves, and the smaller ones spread out to their goals. On more pegs it works from tower to tower,
with the Frame-Stewart algorithm in `route`.
"""

from random import Random

from knobel.engine.hanoi.route import Route, Segment, Transfer
from knobel.engine.hanoi.task import Places, Task
from knobel.models.hanoi.position import Move, Rule


def applies(task: Task) -> bool:
    between_towers = len(set(task.start)) <= 1 and len(set(task.goals[0])) <= 1
    return task.rule is Rule.CLASSIC and (task.pegs == 3 or between_towers)


def is_proven(task: Task) -> bool:
    """Bousch (2014) proved Frame-Stewart optimal for four pegs. For more, it is a conjecture."""
    return task.pegs <= 4 or not task.disks


def third_peg(one: int, other: int) -> int:
    return 3 - one - other  # The pegs 0, 1 and 2 add up to 3.


def shortest_route(task: Task) -> Route:
    """The task's largest disk must not be on its goal peg yet, as `Task.of` ensures."""
    if not task.disks:
        return Route([])
    largest = task.disks
    (goal,) = task.goals
    source, target = task.start[-1], goal[-1]
    spares = tuple(peg for peg in range(task.pegs) if peg not in (source, target))
    if task.pegs > 3:
        return Route([Transfer(1, largest, source, target, spares)])

    # The largest disk moves once or twice, and either can be shorter (Hinz; Romik, math/0310109).
    (spare,) = spares
    before, after = task.start[:-1], goal[:-1]  # The smaller disks.
    moving_once = _distance_to_tower(before, spare) + 1 + _distance_to_tower(after, spare)
    middle: list[Segment] = [
        Move(largest, source, spare),
        Transfer(1, largest - 1, target, source, (spare,)),
        Move(largest, spare, target),
    ]
    middle_length = Route(middle).length
    moving_twice = (
        _distance_to_tower(before, target) + middle_length + _distance_to_tower(after, source)
    )
    if moving_once <= moving_twice:
        move = Move(largest, source, target)
        return Route([*_gather(before, spare), move, *_spread(spare, after)])
    return Route([*_gather(before, target), *middle, *_spread(source, after)])


def needed_moves(places: Places, peg: int) -> list[Move]:
    """On the way to a tower on `peg`, the next move of each disk that is out of place.

    From the largest disk down, each either lies where it is wanted, or must go there once the
    smaller ones have gathered on the third peg.
    """
    moves = []
    wanted_on = peg
    for disk in range(len(places), 0, -1):
        source = places[disk - 1]
        if source != wanted_on:
            moves.append(Move(disk, source, wanted_on))
            wanted_on = third_peg(source, wanted_on)
    return moves


def _distance_to_tower(places: Places, peg: int) -> int:
    """The fewest moves from `places` to a tower on `peg`.

    Each disk in `needed_moves` costs 2^(disk-1) moves, so it is one binary digit of the sum.
    """
    binary_digits = "0"
    wanted_on = peg
    for place in reversed(places):
        if place == wanted_on:
            binary_digits += "0"
        else:
            binary_digits += "1"
            wanted_on = third_peg(place, wanted_on)
    return int(binary_digits, 2)


def _gather(places: Places, peg: int) -> list[Segment]:
    """The shortest way from `places` to a tower on `peg`."""
    if len(set(places)) == 1 and places[0] != peg:
        return [Transfer(1, len(places), places[0], peg, (third_peg(places[0], peg),))]
    segments: list[Segment] = []
    for move in reversed(needed_moves(places, peg)):
        disk, source, target = move
        smaller_disks_follow = Transfer(1, disk - 1, third_peg(source, target), target, (source,))
        segments += [move, smaller_disks_follow]
    return segments


def _spread(peg: int, places: Places) -> list[Segment]:
    """The shortest way from a tower on `peg` to `places`, which is `_gather` played backwards."""
    return [
        segment._replace(source=segment.target, target=segment.source)
        for segment in reversed(_gather(places, peg))
    ]


def places_at(distance: int, disks: int, peg: int, random: Random) -> Places:
    """A random position that is `distance` moves from a tower on `peg`.

    This inverts `_distance_to_tower`: each bit of `distance` says whether a disk is out of place.
    """
    places = []
    wanted_on = peg
    for disk in range(disks, 0, -1):
        is_out_of_place = (distance >> (disk - 1)) & 1
        if is_out_of_place:
            step = 2 if random.random() < 0.5 else 1
            place = (wanted_on + step) % 3
            places.append(place)
            wanted_on = third_peg(place, wanted_on)
        else:
            places.append(wanted_on)
    return tuple(reversed(places))
