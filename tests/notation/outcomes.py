"""What the tests of the readers share."""

import warnings

import chess

from belzebub.notation import InputWarning, read_position


def after(moves, fen=chess.STARTING_FEN):
    """The board after clean SAN, as python-chess alone plays it."""
    board = chess.Board(fen)
    for san in moves.split():
        board.push_san(san)
    return board


def outcome(source, read=read_position, **options):
    """The result, and the text of all the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = read(source, **options)
    assert all(warning.category is InputWarning for warning in caught)
    return result, "\n".join(str(warning.message) for warning in caught)


def assert_same(board, expected):
    assert board.fen() == expected.fen()
    assert board.move_stack == expected.move_stack
