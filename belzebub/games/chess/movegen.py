"""Move generation.

Moves are generated pseudo-legal: by how the pieces move, forgetting the king's safety. Most are
cut off unsearched, so `is_legal` is asked only when a move's turn comes.
"""

from belzebub.games.chess.attacks import least_attackers, may_expose, uncovers
from belzebub.games.chess.board import Board
from belzebub.games.chess.geometry import (
    BISHOP_MOVES,
    CASTLING_BY_MOVE,
    CASTLINGS,
    KING_ATTACKS,
    KING_MOVES,
    KNIGHT_ATTACKS,
    KNIGHT_MOVES,
    LINE,
    PATH,
    PAWN_ATTACKS,
    PAWN_CAPTURES,
    PUSHES,
    ROOK_MOVES,
    Castling,
)
from belzebub.games.chess.masks import BIT, EVERY_SQUARE, RANK_MASK, SQUARES_OF
from belzebub.games.chess.memo import Memo
from belzebub.games.chess.moves import Move, find_move
from belzebub.games.chess.pawns import ATTACKED
from belzebub.games.chess.pieces import (
    BELONGS_TO,
    FORWARD,
    KIND,
    KING,
    OWN_RANK,
    PAWN,
    PIECE,
    SQUARES,
)
from belzebub.games.chess.sliders import BISHOP_SIGHT, ROOK_SIGHT

_SEVENTH_RANK = [ranks[6] for ranks in RANK_MASK]

_Moves = Memo[int, list[Move]]
_Sliders = Memo[int, tuple[tuple[int, int, list[int], _Moves], ...]]

# For a mask of such pieces, each one's tables: what it sees, and its moves. A queen has two sets.
_DIAGONAL = [(*BISHOP_SIGHT[square], BISHOP_MOVES[square]) for square in SQUARES]
_STRAIGHT = [(*ROOK_SIGHT[square], ROOK_MOVES[square]) for square in SQUARES]
_KNIGHTS: Memo[int, list[tuple[int, _Moves]]] = Memo(
    lambda mask: [(KNIGHT_ATTACKS[n], KNIGHT_MOVES[n]) for n in SQUARES_OF[mask]]
)
_BISHOPS: _Sliders = Memo(lambda mask: tuple(_DIAGONAL[n] for n in SQUARES_OF[mask]))
_ROOKS: _Sliders = Memo(lambda mask: tuple(_STRAIGHT[n] for n in SQUARES_OF[mask]))
_QUEENS: _Sliders = Memo(
    lambda mask: tuple(lines[n] for n in SQUARES_OF[mask] for lines in (_DIAGONAL, _STRAIGHT))
)


def captures(board: Board) -> list[Move]:
    """The pseudo-legal captures, and the promotions, which change the material too.

    In check, only the king takes any piece but the one that gives it.
    """
    masks, turn = board.masks, board.turn
    theirs = board.theirs if board.check is None else board.theirs & board.check
    _, pawn, knight, bishop, rook, queen, _ = PIECE[turn]
    pawns = masks[pawn]
    moves: list[Move] = []
    promoting = pawns & _SEVENTH_RANK[turn]
    if (victims := ATTACKED[turn][pawns] & theirs) or promoting:
        # Their pieces, if they were pawns, would attack just the pawns that attack them.
        takers = ATTACKED[turn ^ 1][victims]
        for origin in SQUARES_OF[pawns & takers | promoting]:
            moves += PAWN_CAPTURES[turn][origin][PAWN_ATTACKS[turn][origin] & theirs]
            if OWN_RANK[turn][origin] == 6 and not board.squares[origin + FORWARD[turn]]:
                moves += [move for _, move in PUSHES[turn][origin]]
    if board.en_passant is not None:
        for origin in SQUARES_OF[PAWN_ATTACKS[turn ^ 1][board.en_passant] & pawns]:
            moves.append(find_move(origin, board.en_passant))
    for attacks, moves_to in _KNIGHTS[masks[knight]]:
        if targets := attacks & theirs:
            moves += moves_to[targets]
    origin = board.kings[turn]
    if targets := KING_ATTACKS[origin] & board.theirs:
        moves += KING_MOVES[origin][targets]
    sliders = _BISHOPS[masks[bishop]] + _ROOKS[masks[rook]] + _QUEENS[masks[queen]]
    for blockers, size, sight, moves_to in sliders:
        if targets := sight[(board.occupied & blockers) % size] & theirs:
            moves += moves_to[targets]
    return moves


def quiet_moves(board: Board) -> list[Move]:
    """The pseudo-legal moves that `captures` leaves out, less any that ignore a check."""
    squares, masks, turn = board.squares, board.masks, board.turn
    empty, king, pushes = EVERY_SQUARE ^ board.occupied, board.kings[turn], PUSHES[turn]
    wanted = empty if board.check is None else empty & board.check
    moves: list[Move] = []
    if wanted:
        _, pawn, knight, bishop, rook, queen, _ = PIECE[turn]
        for attacks, moves_to in _KNIGHTS[masks[knight]]:
            moves += moves_to[attacks & wanted]
        sliders = _BISHOPS[masks[bishop]] + _ROOKS[masks[rook]] + _QUEENS[masks[queen]]
        for blockers, size, sight, moves_to in sliders:
            if targets := sight[(board.occupied & blockers) % size] & wanted:
                moves += moves_to[targets]
        for origin in SQUARES_OF[masks[pawn]]:
            for target, move in pushes[origin]:
                if squares[target] or move.promotion:
                    break
                if board.check is None or wanted & move.mask:
                    moves.append(move)
    if board.castling:
        moves += [way.move for way in CASTLINGS[turn] if _may_try_castling(board, way)]
    moves += KING_MOVES[king][KING_ATTACKS[king] & empty]
    return moves


def _may_try_castling(board: Board, way: Castling) -> bool:
    has_right = bool(board.castling & way.right)
    return has_right and board.check is None and not board.occupied & way.between


def is_among_quiet_moves(board: Board, move: Move) -> bool:
    """The same as `move in quiet_moves(board)`, without generating them. Killers need it."""
    squares, origin, target = board.squares, move.from_square, move.to_square
    piece = squares[origin]
    if squares[target] or not BELONGS_TO[board.turn][piece]:
        return False
    if board.check is not None and KIND[piece] != KING and not move.mask & board.check:
        return False
    if KIND[piece] == PAWN:
        ahead = squares[origin + FORWARD[board.turn]]
        return not ahead and (target, move) in PUSHES[board.turn][origin]
    if KIND[piece] == KING and (way := CASTLING_BY_MOVE.get(move)):
        return way in CASTLINGS[board.turn] and _may_try_castling(board, way)
    path = PATH[target][piece][origin]
    return path is not None and not path & board.occupied


def is_legal(board: Board, move: Move) -> bool:
    """Does this pseudo-legal move leave the mover's king safe?"""
    origin, target, turn = move.from_square, move.to_square, board.turn
    king = board.kings[turn]
    if origin == king:
        if move in CASTLING_BY_MOVE:
            crossed = CASTLING_BY_MOVE[move].rook_to
            if least_attackers(board, crossed, turn ^ 1, board.occupied):
                return False
        return not least_attackers(board, target, turn ^ 1, board.occupied ^ BIT[king])
    if board.en_passant and target == board.en_passant and KIND[board.squares[origin]] == PAWN:
        return board.may_take_en_passant(origin, target)
    if board.check is not None and not board.check & BIT[target]:
        return False
    return LINE[king][origin] is None or not uncovers(board.squares, king, origin, target, turn ^ 1)


def legal_moves(board: Board) -> list[Move]:
    """All the legal moves."""
    return only_legal(board, captures(board) + quiet_moves(board))


def only_legal(board: Board, moves: list[Move]) -> list[Move]:
    """Those of some pseudo-legal moves that are legal."""
    risky = may_expose(board)
    return [move for move in moves if not move.mask & risky or is_legal(board, move)]


def has_legal_move(board: Board) -> bool:
    """Is it neither mate nor stalemate? The king's moves are the likeliest and the quickest."""
    turn = board.turn
    king = board.kings[turn]
    without_king = board.occupied ^ BIT[king]
    for target in SQUARES_OF[KING_ATTACKS[king] & ~board.ours]:
        if not least_attackers(board, target, turn ^ 1, without_king):
            return True
    return any(is_legal(board, move) for moves in (captures, quiet_moves) for move in moves(board))


def perft(board: Board, depth: int) -> int:
    """Count the lines of exactly `depth` plies, making and unmaking every move, the last too."""
    if depth == 0:
        return 1
    count = 0
    for move in legal_moves(board):
        board.make(move)
        count += perft(board, depth - 1)
        board.unmake()
    return count
