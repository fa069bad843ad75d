"""From PDN text to games. A fault in one game's syntax does not disturb the others."""

import re
from collections.abc import Iterator
from pathlib import Path

from fourfold import read_text
from fourfold_checkers.notation.pdn import Comment, Fault, Nag, PdnGame, Ply, Setup

LARGEST_PDN = 2**26  # bytes: over 100,000 games
DEEPEST_VARIATION = 100

TAG_START = r'[ \t]*+\[[ \t]*+\w++[ \t]*+["“]'
RESULT = r"\*|(?:1/2[-–]1/2|½[-–]½|1[-–][01]|0[-–][012]|2[-–]0)(?![0-9xX])"
TOKEN = re.compile(
    rf"""[\s\x1a\ufeff]*+(?:
      (?P<number>   [0-9]++[ ]?\.(?:\.\.)? )
    | (?P<result>   {RESULT} )
    | (?P<move>     [0-9]{{1,2}}+(?:\s*+[-–xX×:]\s*+[0-9]{{1,2}}+){{1,40}}+(?![0-9])
                  | [a-h][1-8](?:[-x:]?[a-h][1-8])++ )
                    (?P<glued> [A-Za-z]{{3,}}+\.? )?   # a remark that has lost its braces
    | (?P<tag>      \[\s*+(?P<name>\w++)\s*+["“](?P<value>(?:\\.|(?!["”][ \t]*+\])[^\\\n])*+)["”][ \t]*+\] )
    | (?P<comment>  \{{(?:[^}}\n]++|\n(?!{TAG_START}))*+\}}? )   # left open, it stops at the next game
    | (?P<strength> [!?]++ | \([!?]++\) )
    | (?P<nag>      \$[0-9]{{1,3}} )
    | (?P<setup>    /[^/\n]{{1,1000}}+/ )
    | (?P<open>     \( )
    | (?P<close>    \) )
    | (?P<no_move>  \.\.\. | … )
    | (?P<skip>     %.* | \Z )
    | (?P<bad_tag>  \[.* )
    | (?P<junk>     [^\s\[{{]++ )
    )""",
    re.VERBOSE,
)
FIRST_TAG = re.compile(r"^[ \t]*+\[", re.M)
# A comment, a move that begins a line, or a numbered move.
NO_TITLE = re.compile(r"\A\s*+\{|(?:^|[0-9]\.)[ \t]*+[0-9]{1,2}[-–xX][0-9]{1,2}\b", re.M)


def read_pdn(path: str | Path) -> Iterator[PdnGame]:
    """The games in a file."""
    return parse_pdn(read_text(path, LARGEST_PDN))


def parse_pdn(text: str) -> Iterator[PdnGame]:
    """The games in a text. A game with bad syntax has a `fault`, and does not disturb the others."""
    return _Parser(text).games()


def _end_of_title(text: str) -> int:
    """What stands above the first tag is a title, even with `***` or `2-0` in it, unless it is a game."""
    tag = FIRST_TAG.search(text)
    return tag.start() if tag and not NO_TITLE.search(text, 0, tag.start()) else 0


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.counted, self.line = text, 0, 1
        self.begin(1)

    def begin(self, number: int) -> None:
        self.game = PdnGame(number=number)
        self.lines = [self.game.body]  # the main line, and the variations that are open
        self.started = self.in_body = self.move_due = False

    def games(self) -> Iterator[PdnGame]:
        for token in TOKEN.finditer(self.text, _end_of_title(self.text)):
            kind = token.lastgroup or ""
            if kind == "number":
                if self.move_due:
                    self.fail(token, "a move number has no move")
                self.move_due = True
            elif kind == "no_move":
                self.move_due = False
            elif kind in ("move", "glued"):
                self.add_move(token)
            elif kind == "result":
                if token[kind] != "*" and not self.game.tag("Result"):
                    self.game.tags["Result"] = token[kind].replace("½", "1/2").replace("–", "-")
                if self.started or self.game.tags or not self.game.fault:
                    yield self.finish(token)
            elif kind in ("tag", "bad_tag"):
                if self.in_body or self.is_second_header(token):
                    self.fail(token, "the next game begins before this one has ended with a result or *")
                    yield self.finish(token)
                self.add_tag(token)
            elif kind != "skip":
                self.annotate(kind, token)
        if self.started or (self.game.number == 1 and self.game.fault):
            yield self.finish(token)

    def line_of(self, token: re.Match[str]) -> int:
        place = token.end() - len(token[0].lstrip())
        self.line += self.text.count("\n", self.counted, place)
        self.counted = place
        return self.line

    def fail(self, token: re.Match[str], cause: str) -> None:
        if self.game.fault is None:
            ply = len(self.game.moves) + 1 if self.in_body else None
            self.game.fault = Fault(self.game.number, self.line_of(token), "syntax", cause, ply)

    def finish(self, token: re.Match[str]) -> PdnGame:
        if self.move_due:
            self.fail(token, "a move number has no move")
        if len(self.lines) > 1:
            self.fail(token, "a variation is not closed with )")
        game = self.game
        self.begin(game.number + 1)
        return game

    def is_second_header(self, token: re.Match[str]) -> bool:
        is_spoilt = self.started and self.game.fault is not None
        return (is_spoilt or token["name"] in self.game.tags) and token[0].count("\n") > 1

    def add_tag(self, token: re.Match[str]) -> None:
        if not self.started:  # loose words above a game's tags are a title
            self.started, self.move_due, self.game.fault = True, False, None
            self.game.line, self.lines = self.line_of(token), self.lines[:1]
            self.game.body[:] = [part for part in self.game.body if isinstance(part, Comment)]
        if token["tag"]:
            self.game.tags[token["name"]] = re.sub(r'\\(["\\])', r"\1", token["value"])
        else:
            self.fail(token, f'{token["bad_tag"][:40]!r} is not a tag like [Event "name"]')

    def add_move(self, token: re.Match[str]) -> None:
        if not self.started:
            self.started, self.game.line = True, self.line_of(token)
        self.in_body, self.move_due = True, False
        self.lines[-1].append(Ply("".join(token["move"].split())))
        if token["glued"]:
            self.lines[-1].append(Comment(token["glued"]))

    def annotate(self, kind: str, token: re.Match[str]) -> None:
        text, line = token[kind], self.lines[-1]
        if kind == "comment" and text.endswith("}"):
            line.append(Comment(" ".join(text[1:-1].split())))
        elif kind == "comment":
            self.in_body = self.started
            self.fail(token, "a comment is not closed with }")
        elif kind == "strength" and line and isinstance(line[-1], Ply) and not line[-1].strength:
            line[-1] = Ply(line[-1].move, text)
        elif kind == "nag":
            line.append(Nag(int(text[1:])))
        elif kind == "setup":
            line.append(Setup(text[1:-1]))
        elif kind == "open" and len(self.lines) > DEEPEST_VARIATION:
            self.fail(token, f"variations are nested more than {DEEPEST_VARIATION} deep")
        elif kind == "open":
            self.lines.append([])
            line.append(self.lines[-1])
        elif kind == "close" and len(self.lines) > 1:
            self.lines.pop()
        else:
            self.fail(token, f"{text[:40]!r} does not belong here: a remark goes in one pair of braces")
