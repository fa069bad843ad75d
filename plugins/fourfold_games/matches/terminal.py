"""`fourfold play`: a game against a saved agent, in the terminal."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from fourfold import Advice, Contest, InputError, PlaysPeople, Table, open_agent, say, show

HELP = "Type a move, or: moves, hint, why (the agent's last move), undo, quit."


def play(
    context: typer.Context,
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A folder that `fourfold run` wrote.")],
    second: Annotated[bool, typer.Option("--second", help="Let the agent move first.")] = False,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change the scenario at a dotted key. Repeatable."),
    ] = None,
) -> None:
    """Play a game against a saved agent."""
    agent = open_agent(run, set=changes or (), plugins=context.obj)
    performer = agent.spare_performer("play")
    if not isinstance(performer, PlaysPeople):
        raise InputError(f"{agent.task} is not a game to play", "Try `fourfold predict`.", file=run)
    _Session(performer.contest(agent.hypothesis.read_only()), person=int(second)).run()


class _Session:
    def __init__(self, contest: Contest, person: int) -> None:
        self.contest, self.person = contest, person
        self.plies: list[
            Advice | None
        ] = []  # for each so far, the advice that was followed, or None if it was the person's

    def run(self) -> None:
        contest = self.contest
        say(f"You are {contest.players[self.person]}. {HELP}")
        while True:
            while contest.turn() != self.person and not contest.result():
                advice = contest.advice()
                contest.play(advice.move)
                self.plies.append(advice)
                if not advice.candidates:
                    say(f"Chance gives {advice.move}.")
                    continue
                chosen = advice.candidates[0]
                value = f"which it values at {chosen.value:.2f} for {contest.players[1 - self.person]}"
                say(f"\nThe agent plays {advice.move}, {value}. {chosen.reason}".rstrip())
            say()
            show(contest.picture())
            result = contest.result()
            say(f"{result}. Type undo or quit." if result else self._legal_moves())
            if not self._take_turn():
                return

    def _take_turn(self) -> bool:
        """Answer the person until the position changes. False if they leave."""
        while True:
            print("> ", end="", flush=True)
            line = sys.stdin.readline()
            command = line.strip().lower()
            if not line or command in ("quit", "exit", "resign"):
                return False
            try:
                if self._obey(command, line.strip()):
                    return True
            except InputError as error:
                say(error)

    def _obey(self, command: str, typed: str) -> bool:
        """Whether the position has changed."""
        match command:
            case "undo" if None in self.plies:
                while self.contest.undo() and self.plies.pop() is not None:
                    pass
                return True
            case "undo":
                say("You have not moved yet.")
            case "hint":
                _explain(self.contest.advice(), "The agent would play")
            case "why":
                moves = [ply for ply in self.plies if ply is None or ply.candidates]  # without the dice
                if moves and moves[-1]:
                    _explain(moves[-1], "The agent played")
                else:
                    say("The agent did not make the last move.")
            case "moves":
                say(self._legal_moves())
            case "" | "help" | "?":
                say(HELP)
            case _:
                self.contest.play(typed)
                self.plies.append(None)
                return True
        return False

    def _legal_moves(self) -> str:
        moves = ", ".join(sorted(self.contest.moves(), key=lambda move: (len(move), move)))
        return f"{self.contest.notice()} Your moves: {moves}".lstrip()


def _explain(advice: Advice, verb: str) -> None:
    rows = []
    for one in advice.candidates:
        terms = ", ".join(f"{name} {share:+.2f}" for name, share in one.shares.items() if share)
        rows.append((one.move, f"{one.value:7.2f}", f"{one.estimate:7.2f}", f"{terms} {one.reason}".strip()))
    title = f"{verb} {advice.move}"
    if advice.line[1:]:
        title += f", expecting {' '.join(advice.line[1:])} to follow"
    show(Table(title, ("move", "by search", "without search", "which is the sum of"), rows, advice.note))
    if advice.meanings:
        show(Table("", ("feature", "meaning"), list(advice.meanings.items())))
