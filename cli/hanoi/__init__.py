"""The commands of `knobel hanoi`. Each is imported only when it is used."""

from knobel.cli.command_table import Command, CommandGroup

GROUP = CommandGroup(
    summary="The Towers of Hanoi: the shortest way from any position to any other.",
    example='hint 4 --after "1AB 2AC 1BC 3AB 1CA"',
    tasks={
        "Commands": [
            Command("hint", "answers.hint", '4 --after "1AB 2AC 1BC 3AB 1CA"'),
            Command("solve", "answers.solve", "64 --skip 1000000000000 --limit 5"),
            Command("distance", "answers.distance", "CCA --to AAC"),
            Command("check", "answers.check", "8 --pegs 4"),
            Command("review", "review.review", '3 "A->C, A->B, C->B"'),
            Command("play", "game.play", "5 --scramble 12"),
            Command("graph", "answers.graph", "CCA --to AAC -o triangle.svg"),
        ]
    },
)
