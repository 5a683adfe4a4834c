"""Read a row of Lichess's puzzle database: PuzzleId, FEN, Moves, Rating and more.

Its FEN is the position before the opponent's move, which is the first of its Moves. The puzzle
begins after that move, and the others are its solution.
"""

import re

import chess

from belzebub.notation.fen import read_fen
from belzebub.notation.moves import MoveReader
from belzebub.notation.problems import Notes, located

_NEXT = r'"?[ ]?[,;\t][ ]?"?'  # A spreadsheet saves the row with its own separator and quotes.
_UCI = r"[a-h][1-8][a-h][1-8][qrbn]?"
_ROW = re.compile(
    rf'"?(?:\d+{_NEXT})??(?:(?P<id>[\w.+]{{1,12}}){_NEXT})?'
    rf"(?P<fen>(?:\w{{1,8}}/){{7}}\w{{1,8}} [wb] [\w-]+ [\w-]+ \d+ \d+){_NEXT}"
    rf'(?P<moves>{_UCI}(?: {_UCI})+)(?:{_NEXT}(?P<rating>\d{{3,4}})\b|(?={_NEXT}|"?\s*$))'
)


def puzzle_row(line: str) -> re.Match[str] | None:
    """The row, if the line is one. Without Lichess's id or a rating it is just a FEN and moves."""
    row = _ROW.match(line)
    return row if row and (row["rating"] or len(row["id"] or "") == 5) else None


def read_puzzle(row: re.Match[str], notes: Notes) -> tuple[chess.Board, dict[str, str]]:
    """The puzzle, with the opponent's move as its history, and its solution as EPD operations."""
    board, _ = read_fen(row["fen"], notes)
    reader, (first, *solution) = MoveReader(None, notes), row["moves"].split()
    with located("the puzzle's moves", notes):
        board.push(reader.read(board, first))
        end = board.copy(stack=False)
        for word in solution:
            end.push(reader.read(end, word))
    best = end.move_stack[:1]
    operations = {"id": row["id"]} if row["id"] else {}
    if end.is_checkmate() and end.turn != board.turn:
        operations["dm"] = str((len(solution) + 1) // 2)
        if len(solution) == 1:  # Only here may a puzzle have several solutions.
            best += [m for m in board.legal_moves if m != best[0] and board.san(m).endswith("#")]
    operations["bm"] = " ".join(map(board.san, best))
    operations["pv"] = " ".join(solution)
    return board, operations
