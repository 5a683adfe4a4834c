import chess
import pytest

from belzebub.games.chess.sliders import BISHOP_SIGHT, ROOK_SIGHT


@pytest.mark.parametrize(
    ("kind", "table"), [(chess.BISHOP, BISHOP_SIGHT), (chess.ROOK, ROOK_SIGHT)]
)
def test_every_set_of_blockers_gives_python_chesss_attacks(kind, table):
    for square, (blockers, size, sight) in enumerate(table):
        board = chess.BaseBoard(None)
        board.set_piece_at(square, chess.Piece(kind, chess.WHITE))
        standing = blockers
        while True:
            # Whatever the table ignores is filled, so a square that is wrongly ignored shows.
            board.occupied = standing | chess.BB_ALL ^ blockers
            assert sight[standing % size] == board.attacks_mask(square)
            if not standing:
                break
            standing = standing - 1 & blockers
