"""Files of openings: PDN, a position or some moves on each line, or a table with a column of either."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from fourfold import InputError, below_title, read_text
from fourfold_checkers.board.position import Board
from fourfold_checkers.notation.fen import resembles_fen
from fourfold_checkers.notation.pdn_reading import RESULT, parse_pdn
from fourfold_checkers.notation.replay import Referee, legal_games
from fourfold_games import GameRecord

COLUMNS = ("moves", "fen", "position", "opening", "ballot")  # the likeliest first
SEPARATORS = "\t;,|"
HEADER_LINES = 20  # a table's header is among the first few
LARGEST_FILE = 2**22  # bytes: over 100,000 openings
LONGEST_LINE = 10_000
MOVE = re.compile(r"(?<![0-9-])[0-9]{1,2} ?[-–x×] ?[0-9]{1,2}(?![0-9])", re.I)
SQUARES = re.compile(r"\W*+[0-9]{1,2}(?:\W++[0-9]{1,2})++\W*+")  # mistyped moves, which are no title
FEN_TAG = re.compile(r'\[FEN "[^"\n]{0,1000}"\]', re.I)
PDN = re.compile(rf'^\[\w++ *+"|(?:^|[ ])(?:{RESULT})[ ]*+$', re.M)  # a tag, or a game's end


def read_openings(path: Path) -> list[Board]:
    """The position at the end of each opening in a file."""
    text = read_text(path, LARGEST_FILE)
    rest = FEN_TAG.sub("", text)
    if PDN.search(rest) or (rest != text and MOVE.search(rest)):
        return [_last_board(record) for record in legal_games(parse_pdn(text), path)]
    referee, boards = Referee(), []
    for number, entry in _entries(text, path):
        try:
            boards.append(Board.from_fen(entry) if resembles_fen(entry) else _after(entry, referee))
        except InputError as error:
            raise InputError(error.cause, error.remedy, file=path, line=number) from None
    return boards


def _last_board(record: GameRecord) -> Board:
    return Board.from_words(record.last.item())


def _after(moves: str, referee: Referee) -> Board:
    games = list(parse_pdn(re.sub(r"[,;\"]", " ", moves)))
    if len(games) != 1 or not MOVE.search(moves):
        raise InputError(f"'{moves[:40]}' is not one opening", "Write it like 11-15 23-19 8-11, or as FEN.")
    record = referee.replay(games[0])
    if not isinstance(record, GameRecord):
        raise InputError(record.cause)
    return _last_board(record)


def _entries(text: str, path: Path) -> Iterator[tuple[int, str]]:
    """Each opening's line number and text, without titles, headers, empty rows and `#` remarks."""
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"a line has over {LONGEST_LINE:,} characters", file=path, line=number)
        if line.strip(SEPARATORS + ' "') and not line.lstrip().startswith("# "):
            lines.append((number, line))
    for place, name, separator in product(range(min(len(lines), HEADER_LINES)), COLUMNS, SEPARATORS):
        _, header = next(_rows(lines[place : place + 1], separator, path))
        if name in (names := [cell.lower() for cell in header]):
            rows = _rows(lines[place + 1 :], separator, path)
            return _column((row for row in rows if row[1] != header), names.index(name))
    lines = below_title(lines, lambda line: not (_has_opening(line) or SQUARES.fullmatch(line)), path)
    return ((number, _without_remarks(line)) for number, line in lines)


def _without_remarks(line: str) -> str:
    """Tabs may set an opening off from its number and its name."""
    return " ".join(filter(_has_opening, line.split("\t"))) or line


def _has_opening(text: str) -> bool:
    return resembles_fen(text) or bool(MOVE.search(text))


def _rows(lines: list[tuple[int, str]], separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line number and its cells. A quoted cell may run over several lines."""
    reader = csv.reader((f"{line}\n" for _, line in lines), delimiter=separator, skipinitialspace=True)
    place = 0
    try:
        for cells in reader:
            if any(_has_opening(cell.partition("\n")[2]) for cell in cells):
                raise csv.Error("a quoted cell runs on into the next opening")
            yield lines[place][0], [cell.strip() for cell in cells]
            place = reader.line_num
    except csv.Error as error:
        raise InputError(str(error), "Close its quotation marks.", file=path, line=lines[place][0]) from None


def _column(rows: Iterable[tuple[int, list[str]]], column: int) -> Iterator[tuple[int, str]]:
    return ((number, "".join(cells[column : column + 1])) for number, cells in rows)
