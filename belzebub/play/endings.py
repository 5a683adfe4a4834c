"""When a game is over. This is by the exact rules, whatever the search believes."""

import chess


def ending(board: chess.Board) -> tuple[str, str] | None:
    """The result and its reason, such as `("1-0", "White mates")`, or None if play goes on.

    A draw that could be claimed is taken as claimed, as is the custom between engines.
    """
    if not any(board.generate_legal_moves()):
        if not board.is_check():
            return "1/2-1/2", "Stalemate"
        return ("0-1", "Black mates") if board.turn else ("1-0", "White mates")
    if board.is_insufficient_material():
        return "1/2-1/2", "Draw by insufficient material"
    if board.halfmove_clock >= 100:
        return "1/2-1/2", "Draw by the fifty-move rule"
    if board.halfmove_clock >= 8 and board.is_repetition(3):
        return "1/2-1/2", "Draw by repetition"
    return None
