"""The commands of `knobel monkey`. Each is imported only when it is used."""

from knobel.cli.command_table import Command, CommandGroup

GROUP = CommandGroup(
    summary="Edge-matching card puzzles: Affenpuzzle, Scramble Squares, Eternity II, TetraVex.",
    example="photo cards.jpg --page solution.html",
    tasks={
        "Solve a puzzle": [
            Command("photo", "photo.photo", "cards.jpg --page solution.html"),
            Command("solve", "solving.solve", "frogs.txt --limit 1"),
            Command("show", "showing.show", "frogs.csv -o frogs.txt"),
            Command("diagnose", "diagnosing.diagnose", "frogs.txt"),
        ],
        "Lay the cards yourself": [
            Command("play", "pages.play", "class.txt -o class.html"),
            Command("hint", "coaching.hint", 'frogs.txt ". . . / . 5:2 . / . . ."'),
            Command("verify", "coaching.verify", 'frogs.txt "5:2 1:0 . / . . . / . . ."'),
        ],
        "Make puzzles and teach": [
            Command("generate", "making.generate", "--size 4x4 --pictures 4 --seed 7 -o class.txt"),
            Command("print", "pages.print_sheet", "class.txt -o cards.pdf"),
            Command("watch", "pages.watch", "frogs.txt -o search.html"),
        ],
        "Count and compare": [
            Command("count", "solving.count", "big.txt --checkpoint big.checkpoint"),
            Command("estimate", "large.estimate", "big.txt"),
            Command("closest", "large.closest", "eternity2.json --time-limit 60 -o best.svg"),
            Command("check", "solving.check", "frogs.txt"),
            Command("same", "making.same", "frogs.txt witches.txt"),
        ],
    },
)
