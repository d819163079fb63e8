"""The commands of `knobel hanoi`. Each is imported only when it is used."""

SUMMARY = "The Towers of Hanoi: the shortest way from any position to any other."
# Each command: its module and function, and the arguments of the example in its help.
COMMANDS = {
    "hint": ("answers.hint", '4 --after "1AB 2AC 1BC 3AB 1CA"'),
    "solve": ("answers.solve", "64 --skip 1000000000000 --limit 5"),
    "distance": ("answers.distance", "CCA --to AAC"),
    "check": ("answers.check", "8 --pegs 4"),
    "review": ("review.review", '3 "A->C, A->B, C->B"'),
    "play": ("game.play", "5 --scramble 12"),
    "graph": ("answers.graph", "CCA --to AAC -o triangle.svg"),
}
