"""The command `play`: runs the game in the terminal, with hints and tips, or writes its page."""

import shlex
import sys
from typing import Annotated

import typer

from knobel import InputError, StopReason, UndecidedError, hanoi
from knobel.cli import terminal
from knobel.cli.common import Force, Seed, finish, grouped
from knobel.cli.hanoi.answers import UNPROVEN, say_hint
from knobel.cli.hanoi.display import describe_move, draw_puzzle
from knobel.cli.hanoi.options import (
    POSITION_HELP,
    Method,
    PuzzleOptions,
    SearchLimits,
    reporting_assumptions,
)
from knobel.cli.pages import Lang, PageFile, page_path
from knobel.models.hanoi.position import PEG_NAMES
from knobel.models.words import plural, printable

_HELP = "Type a move (AB, 1AB or 1 2), or hint, undo, restart, tips on, tips off, quit."
_MAX_LINE_BYTES = 1_000_000
_DEFAULT_TIME_LIMIT = 20  # Seconds for one hint or tip.


@grouped
def play(
    options: PuzzleOptions,
    limits: SearchLimits,
    position: Annotated[
        str | None, typer.Argument(metavar="POSITION", help=f"{POSITION_HELP} Default: 4.")
    ] = None,
    scramble: Annotated[
        int | None, typer.Option(metavar="N", help="Start exactly N moves from the goal.")
    ] = None,
    seed: Seed = None,
    played: Annotated[
        str, typer.Option(metavar="MOVES", help="Resume a game: these moves count as made.")
    ] = "",
    tips: Annotated[
        bool, typer.Option(help="Warn before a move that makes the way longer.")
    ] = True,
    method: Method = hanoi.Method.AUTO,
    output: PageFile = None,
    browser: Annotated[bool, typer.Option("--browser", help="Play in the browser.")] = False,
    lang: Lang = None,
    force: Force = False,
) -> None:
    """Play with hints and tips, in the terminal or on a page."""
    on_page = browser or output is not None
    if lang and not on_page:
        raise InputError("--lang is for the page; add --browser or -o FILE.html.")
    if played and on_page:
        raise InputError("--played is for the terminal; to start a page there, give --after.")
    # n disks are at most 2^n - 1 moves from a tower, and one disk more is needed for "any".
    needed_disks = (scramble or 0).bit_length()
    if options.to == "any":
        needed_disks += 1
    puzzle = options.puzzle(position or str(max(4, needed_disks)))
    if limits.time_limit is None:
        limits = SearchLimits(_DEFAULT_TIME_LIMIT, limits.memory_limit)
    if scramble is not None:
        with limits.searching() as arguments:
            puzzle = hanoi.scramble(puzzle, scramble, seed=seed, **arguments)
    if on_page:
        with page_path(output, "hanoi", browse=browser) as path:
            hanoi.save_page(puzzle, path, lang=lang, tips=tips, force=force)
        return
    first_peg = 1 if options.first_peg is None else options.first_peg
    game = _Game(puzzle, tips, method, limits, first_peg)
    game.resume(options.moves_in(played))
    try:
        game.run()
    except KeyboardInterrupt:
        terminal.say("")
        game.say_how_to_resume()
        finish(StopReason.INTERRUPTED)


class _Game:
    def __init__(
        self,
        puzzle: hanoi.Puzzle,
        tips: bool,
        method: hanoi.Method,
        limits: SearchLimits,
        first_peg: int,
    ) -> None:
        self._history = [puzzle]  # The puzzle at the start, and after each move.
        self._moves: list[hanoi.Move] = []
        self._first_peg = first_peg  # One typed move does not show how pegs are numbered.
        self._tips = tips
        self._method = method
        self._limits = limits
        self._unconfirmed: hanoi.Move | None = None  # A move that a tip has just warned of.
        self._first_hint: hanoi.Hint | None = None  # Its distance is the minimum for the game.

    @property
    def _current(self) -> hanoi.Puzzle:
        return self._history[-1]

    @property
    def _move_count(self) -> int:
        return len(self._moves)

    def resume(self, played: hanoi.MoveList) -> None:
        played.prepare(self._current.start, goal=self._current.goal)
        with reporting_assumptions(played):
            for typed in played:
                try:
                    self._make(self._checked_move(typed))
                except hanoi.IllegalMoveError as error:
                    problem = f"move {self._move_count + 1} is illegal: {error.problem}"
                    raise InputError(problem) from None

    def run(self) -> None:
        try:
            self._first_hint = self._hint(self._history[0])
        except UndecidedError:
            self._tips = False
            terminal.note(
                "Note: the goal is too far away to work out the best move, so tips are off for now."
            )
        draw_puzzle(self._current)
        terminal.paragraph(_HELP)
        while not self._current.solved:
            line = self._ask()
            if line in ("quit", "q", "exit"):
                self.say_how_to_resume()
                return
            try:
                self._handle(line)
            except hanoi.IllegalMoveError as error:
                terminal.paragraph(f"Illegal: {error.problem}")
            except InputError as error:
                terminal.paragraph(f"Not understood: {error.problem} Type help for the commands.")
        self._say_result("Solved in")

    def _ask(self) -> str:
        terminal.write(
            "Make it anyway? [y/N] " if self._unconfirmed else f"Move {self._move_count + 1}> "
        )
        line = sys.stdin.buffer.readline(_MAX_LINE_BYTES).decode("utf-8-sig", "replace") or "quit"
        if len(line.encode()) >= _MAX_LINE_BYTES:
            raise InputError("a line is past the limit of 1 MB; type one move a line.")
        if not sys.stdin.isatty() or not line.endswith("\n"):
            terminal.say(printable(line.strip()))  # Nothing else has echoed the line.
        return " ".join(line.lower().split())

    def _handle(self, line: str) -> None:
        unconfirmed = self._unconfirmed
        self._unconfirmed = None
        if unconfirmed and line in ("y", "yes", "j", "ja"):
            self._make(unconfirmed)
            draw_puzzle(self._current)
        elif unconfirmed and line in ("n", "no", "nein", ""):
            terminal.say("Not made.")
        elif line in ("hint", "h"):
            self._give_hint()
        elif line in ("undo", "u", "restart"):
            self._go_back(1 if line == "restart" else self._move_count)
        elif line in ("tips on", "tips off"):
            self._tips = line == "tips on"
            terminal.say(f"Tips are {'on' if self._tips else 'off'}.")
        elif line in ("help", "?", "tips"):
            terminal.paragraph(_HELP)
        else:
            self._try_moves(line, repeated=unconfirmed)

    def _give_hint(self) -> None:
        try:
            say_hint(self._hint(self._current))
        except (UndecidedError, InputError) as error:
            terminal.paragraph(f"No hint: {error}")

    def _try_moves(self, line: str, repeated: hanoi.Move | None) -> None:
        """Make the line's moves. `repeated` got a tip just now, so typing it again confirms it."""
        moves = hanoi.parse_moves(line, first_peg=self._first_peg)
        moves.prepare(self._current.start, goal=self._current.goal)
        for typed in list(moves):
            if not self._unconfirmed and not self._current.solved:
                self._make_or_warn(typed, repeated)
        for warning in moves.warnings:
            terminal.paragraph(f"Warning: {warning}")

    def _go_back(self, length: int) -> None:
        """Undo moves until the history has `length` entries. The first entry is the start."""
        if not self._move_count:
            terminal.say("No move has been made yet.")
            return
        del self._history[length:]
        del self._moves[length - 1 :]
        draw_puzzle(self._current)

    def _checked_move(self, typed: hanoi.TypedMove) -> hanoi.Move:
        self._current.after([typed])  # Raises if the move is illegal.
        return hanoi.Move(self._current.start.stacks[typed.source][-1], typed.source, typed.target)

    def _make_or_warn(self, typed: hanoi.TypedMove, repeated: hanoi.Move | None) -> None:
        move = self._checked_move(typed)
        if self._tips and move != repeated and (cost := self._cost(move)):
            self._unconfirmed = move
            terminal.paragraph(
                f"Tip: {describe_move(move)} is not on a shortest way; "
                f"it costs {plural(cost, 'extra move')}."
            )
        else:
            self._make(move)
            draw_puzzle(self._current)

    def _make(self, move: hanoi.Move) -> None:
        self._history.append(self._current.after([move]))
        self._moves.append(move)

    def _hint(self, puzzle: hanoi.Puzzle) -> hanoi.Hint:
        with self._limits.searching() as arguments:
            return hanoi.hint(puzzle, method=self._method, **arguments)

    def _cost(self, move: hanoi.Move) -> int:
        try:
            with self._limits.searching() as arguments:
                return max(hanoi.cost(self._current, move, method=self._method, **arguments), 0)
        except UndecidedError:
            terminal.say("It takes too long to judge this move, so tips are off for now.")
        except InputError as error:
            terminal.paragraph(f"Tips are off for now, because {error.problem}")
        self._tips = False
        return 0

    def _say_result(self, opening: str) -> None:
        minimum = self._first_hint
        against = f"the minimum is {minimum.distance:,}" if minimum else "the minimum is unknown"
        doubt = f" {UNPROVEN}" if minimum and not minimum.proven else ""
        terminal.paragraph(f"{opening} {plural(self._move_count, 'move')}; {against}.{doubt}")

    def say_how_to_resume(self) -> None:
        start, goal, rule = self._history[0].start, self._current.goal, self._current.rule
        if goal is None:
            to = "any"
        elif goal.is_tower:
            to = PEG_NAMES[goal.places[0]]
        else:
            to = str(goal)
        words = ["knobel", "hanoi", "play", str(start), "--to", to]
        if start.pegs != 3:
            words += ["--pegs", str(start.pegs)]
        if rule is not hanoi.Rule.CLASSIC:
            words += ["--rule", rule]
        if not self._tips:
            words.append("--no-tips")
        if self._moves:
            words += ["--played", ",".join(map(str, self._moves))]
        self._say_result("Stopped after")
        terminal.say(f"To resume: {shlex.join(words)}")
