"""`knobel monkey ...`"""

SUMMARY = "Edge-matching card puzzles: Affenpuzzle, Scramble Squares, Eternity II, TetraVex."
# Each command: its module and function, and the arguments of the example in its help.
COMMANDS = {
    "photo": ("photo.photo", "cards.jpg --page solution.html"),
    "solve": ("solving.solve", "frogs.txt --limit 1"),
    "count": ("solving.count", "big.txt --checkpoint big.checkpoint"),
    "check": ("solving.check", "frogs.txt"),
    "closest": ("large.closest", "eternity2.json --time-limit 60 -o best.svg"),
    "estimate": ("large.estimate", "big.txt"),
    "show": ("showing.show", "frogs.csv -o frogs.txt"),
    "diagnose": ("diagnosing.diagnose", "frogs.txt"),
    "verify": ("coaching.verify", 'frogs.txt "5:2 1:0 . / . . . / . . ."'),
    "hint": ("coaching.hint", 'frogs.txt ". . . / . 5:2 . / . . ."'),
    "generate": ("making.generate", "--size 4x4 --pictures 4 --seed 7 -o class.txt"),
    "print": ("pages.print_sheet", "class.txt -o cards.pdf"),
    "play": ("pages.play", "class.txt -o class.html"),
    "watch": ("pages.watch", "frogs.txt -o search.html"),
    "same": ("making.same", "frogs.txt witches.txt"),
}
