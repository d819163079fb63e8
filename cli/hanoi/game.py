"""`play`: the game in the terminal, with a coach, or its page."""

import shlex
import sys
from typing import Annotated

import typer

from knobel import InputError, StopReason, UndecidedError, hanoi
from knobel.cli import terminal
from knobel.cli.common import Force, Seed, finish, grouped
from knobel.cli.hanoi.answers import UNPROVEN, say_hint
from knobel.cli.hanoi.options import POSITION_HELP, Bounds, Method, Setup, reporting_assumptions
from knobel.cli.hanoi.pegs import draw_puzzle, spell
from knobel.cli.pages import Lang, PageFile, page_path
from knobel.models.hanoi.position import PEG_NAMES
from knobel.models.words import plural, printable

_HELP = "Type a move (AB, 1AB or 1 2), or hint, undo, restart, tips on, tips off, quit."
_LONGEST_LINE = 1_000_000
_PATIENCE_SECONDS = 20  # For one question to the coach, unless --time-limit says otherwise.


@grouped
def play(
    setup: Setup,
    bounds: Bounds,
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
    tips: Annotated[bool, typer.Option(help="Warn of moves that lose time.")] = True,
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
    enough_disks = max(4, (scramble or 0).bit_length() + (setup.to == "any"))
    puzzle = setup.puzzle(position or str(enough_disks))
    if bounds.time_limit is None:
        bounds = Bounds(_PATIENCE_SECONDS, bounds.memory_limit)
    if scramble is not None:
        with bounds.searching() as arguments:
            puzzle = hanoi.scramble(puzzle, scramble, seed=seed, **arguments)
    if on_page:
        with page_path(output, "hanoi", browse=browser) as path:
            hanoi.save_page(puzzle, path, lang=lang, tips=tips, force=force)
        return
    game = _Game(puzzle, tips, method, bounds, 1 if setup.first_peg is None else setup.first_peg)
    game.resume(setup.moves_in(played))
    try:
        game.run()
    except KeyboardInterrupt:
        terminal.say("")
        game.say_how_to_resume()
        finish(StopReason.INTERRUPTED)


class _Game:
    def __init__(
        self, puzzle: hanoi.Puzzle, tips: bool, method: hanoi.Method, bounds: Bounds, first_peg: int
    ) -> None:
        self._history = [puzzle]
        self._moves: list[hanoi.Move] = []
        self._first_peg = first_peg  # One typed move is too little to tell it from.
        self._tips, self._method, self._bounds = tips, method, bounds
        self._warned_of: hanoi.Move | None = None
        self._minimum: hanoi.Hint | None = None

    @property
    def _now(self) -> hanoi.Puzzle:
        return self._history[-1]

    @property
    def _made(self) -> int:
        return len(self._moves)

    def resume(self, played: hanoi.MoveList) -> None:
        played.prepare(self._now.start, goal=self._now.goal)
        with reporting_assumptions(played):
            for typed in played:
                try:
                    self._make(self._legal(typed))
                except hanoi.IllegalMoveError as error:
                    problem = f"move {self._made + 1} is illegal: {error.problem}"
                    raise InputError(problem) from None

    def run(self) -> None:
        try:
            self._minimum = self._hint(self._history[0])
        except UndecidedError:
            self._tips = False
            terminal.note("Note: the goal is too far away to coach, so tips are off for now.")
        draw_puzzle(self._now)
        terminal.paragraph(_HELP)
        while not self._now.solved:
            line = self._ask()
            if line in ("quit", "q", "exit"):
                self.say_how_to_resume()
                return
            try:
                self._obey(line)
            except hanoi.IllegalMoveError as error:
                terminal.paragraph(f"Illegal: {error.problem}")
            except InputError as error:
                terminal.paragraph(f"Not understood: {error.problem} Type help for the commands.")
            except UndecidedError as error:
                terminal.paragraph(f"No hint: {error}")
        self._say_result("Solved in")

    def _ask(self) -> str:
        terminal.write("Make it anyway? [y/N] " if self._warned_of else f"Move {self._made + 1}> ")
        line = sys.stdin.buffer.readline(_LONGEST_LINE).decode("utf-8-sig", "replace") or "quit"
        if len(line.encode()) >= _LONGEST_LINE:
            raise InputError("a line is past the limit of 1 MB; type one move a line.")
        if not sys.stdin.isatty() or not line.endswith("\n"):
            terminal.say(printable(line.strip()))
        return " ".join(line.lower().split())

    def _obey(self, line: str) -> None:
        warned_of, self._warned_of = self._warned_of, None
        if warned_of and line in ("y", "yes", "j", "ja"):
            self._make(warned_of)
            draw_puzzle(self._now)
        elif warned_of and line in ("n", "no", "nein", ""):
            terminal.say("Not made.")
        elif line in ("hint", "h"):
            say_hint(self._hint(self._now))
        elif line in ("undo", "u", "restart"):
            self._go_back(1 if line == "restart" else self._made)
        elif line in ("tips on", "tips off"):
            self._tips = line == "tips on"
            terminal.say(f"Tips are {'on' if self._tips else 'off'}.")
        elif line in ("help", "?", "tips"):
            terminal.paragraph(_HELP)
        else:
            self._try_moves(line, insisted=warned_of)

    def _try_moves(self, line: str, insisted: hanoi.Move | None) -> None:
        moves = hanoi.parse_moves(line, first_peg=self._first_peg)
        moves.prepare(self._now.start, goal=self._now.goal)
        for typed in list(moves):
            if not self._warned_of and not self._now.solved:
                self._try(typed, insisted)
        for warning in moves.warnings:
            terminal.paragraph(f"Warning: {warning}")

    def _go_back(self, length: int) -> None:
        if not self._made:
            terminal.say("No move has been made yet.")
            return
        del self._history[length:], self._moves[length - 1 :]
        draw_puzzle(self._now)

    def _legal(self, typed: hanoi.TypedMove) -> hanoi.Move:
        self._now.after([typed])  # Raises if the move is illegal.
        return hanoi.Move(self._now.start.stacks[typed.source][-1], typed.source, typed.target)

    def _try(self, typed: hanoi.TypedMove, insisted: hanoi.Move | None) -> None:
        move = self._legal(typed)
        if self._tips and move != insisted and (cost := self._cost(move)):
            self._warned_of = move
            terminal.paragraph(
                f"Tip: {spell(move)} is on no shortest path; it costs {plural(cost, 'extra move')}."
            )
        else:
            self._make(move)
            draw_puzzle(self._now)

    def _make(self, move: hanoi.Move) -> None:
        self._history.append(self._now.after([move]))
        self._moves.append(move)

    def _hint(self, puzzle: hanoi.Puzzle) -> hanoi.Hint:
        with self._bounds.searching() as arguments:
            return hanoi.hint(puzzle, method=self._method, **arguments)

    def _cost(self, move: hanoi.Move) -> int:
        try:
            with self._bounds.searching() as arguments:
                return max(hanoi.cost(self._now, move, method=self._method, **arguments), 0)
        except (UndecidedError, InputError):
            self._tips = False
            terminal.say("This move is past what the coach can judge, so tips are off for now.")
            return 0

    def _say_result(self, opening: str) -> None:
        minimum = self._minimum
        against = f"the minimum is {minimum.distance:,}" if minimum else "the minimum is unknown"
        doubt = f" {UNPROVEN}" if minimum and not minimum.proven else ""
        terminal.paragraph(f"{opening} {plural(self._made, 'move')}; {against}.{doubt}")

    def say_how_to_resume(self) -> None:
        start, goal, rule = self._history[0].start, self._now.goal, self._now.rule
        to = "any" if goal is None else PEG_NAMES[goal.places[0]] if goal.is_tower else str(goal)
        words = ["knobel", "hanoi", "play", str(start), "--to", to]
        words += ["--pegs", str(start.pegs)] * (start.pegs != 3)
        words += ["--rule", rule] * (rule is not hanoi.Rule.CLASSIC)
        words += ["--no-tips"] * (not self._tips)
        words += ["--played", ",".join(map(str, self._moves))] * bool(self._moves)
        self._say_result("Stopped after")
        terminal.say(f"To resume: {shlex.join(words)}")
