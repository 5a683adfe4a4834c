"""Positions, strategies and a plain minimax over python-chess, shared by the tests."""

import json
import random
from pathlib import Path

import chess
from hypothesis import strategies as st

from belzebub.engine.scores import MATE

TOUR = "2rbr3/1p1b2kp/p3pppR/q2p4/P2P3N/1PP5/2Q1NPPP/R5K1 w - - 4 25"
ITALIAN = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQK2R b KQkq - 0 5"
ROOK_ENDING = "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 b - - 3 41"
SPECIAL_MOVES = "r3k2r/1P4p1/8/2pP3P/4p3/8/1p3P2/R3K2R w KQkq c6 0 1"
QUEENS = "qqqqkqqq/qq6/8/8/8/8/QQ6/QQQQKQQQ w - - 0 1"
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
SPARSE = (
    ROOK_ENDING,
    SPECIAL_MOVES,
    "6k1/5ppp/8/8/8/2n5/5PPP/R5K1 w - - 0 1",
    "8/2P2k2/8/3b4/8/2N5/4p1K1/8 w - - 0 1",
    "7k/8/5K2/8/8/8/8/R7 w - - 95 80",
    "8/3k4/8/1pP5/8/8/5q2/1K2R3 w - b6 0 1",
)


def cases(name):
    path = Path(__file__).parent / "cases" / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))["cases"]


def played(fen, moves):
    board = chess.Board(fen)
    for move in moves.split() if isinstance(moves, str) else moves:
        board.push_san(move)
    return board


@st.composite
def boards(draw, starts=(chess.STARTING_FEN, TOUR, *SPARSE), max_plies=60):
    """A position reached by random play, with its history."""
    board = chess.Board(draw(st.sampled_from(starts)))
    chance = random.Random(draw(st.integers(0, 10**6)))
    for _ in range(draw(st.integers(0, max_plies))):
        if moves := list(board.legal_moves):
            board.push(chance.choice(moves))
    return board


trees = st.lists(
    st.recursive(st.integers(-9, 9), lambda node: st.lists(node, min_size=1, max_size=3)),
    min_size=1,
    max_size=3,
)


def tree_value(node, maximising=True):
    if isinstance(node, int):
        return node
    return (max if maximising else min)(tree_value(child, not maximising) for child in node)


def material(board):
    """A crude evaluation for White that seldom ties."""
    values = (0, 100, 300, 310, 500, 900, 0)
    return sum(
        (values[piece.piece_type] + square * 7 % 13) * (1 if piece.color else -1)
        for square, piece in board.piece_map().items()
    )


def minimax(board, depth, evaluate=material, ply=0):
    """The value for the side to move, and the nodes visited, by python-chess's rules."""
    if board.is_checkmate():
        return ply - MATE, 1
    drawn = ply and (board.halfmove_clock >= 100 or board.is_insufficient_material())
    if drawn or board.is_stalemate():
        return 0, 1
    if depth == 0:
        return evaluate(board) * (1 if board.turn else -1), 1
    best, nodes = -MATE, 1
    for move in list(board.legal_moves):
        board.push(move)
        score, below = minimax(board, depth - 1, evaluate, ply + 1)
        board.pop()
        best, nodes = max(best, -score), nodes + below
    return best, nodes


def assert_sound(board, result):
    """The PV is legal, and a mate's ends in that mate."""
    end = board.copy()
    for move in result.pv:
        assert move in end.legal_moves, (board.fen(), result)
        end.push(move)
    assert (result.move is None) == (not any(board.legal_moves))
    if result.mate is not None:
        assert end.is_checkmate(), (board.fen(), result)
        assert len(result.pv) == (2 * result.mate - 1 if result.mate > 0 else -2 * result.mate)
