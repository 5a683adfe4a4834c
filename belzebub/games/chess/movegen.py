"""Move generation.

Moves are generated pseudo-legal: by how the pieces move, forgetting the king's safety. Most are
cut off unsearched, so `is_legal` is asked only when a move's turn comes.
"""

from belzebub.games.chess.attacks import is_clear, is_safe_without, least_attacker, uncovers
from belzebub.games.chess.board import Board
from belzebub.games.chess.geometry import (
    CASTLING_BY_MOVE,
    CASTLINGS,
    LINE,
    MAY_EXPOSE,
    NEIGHBOURS,
    PATH,
    PUSHES,
    RAYS,
    STEPS,
    Castling,
)
from belzebub.games.chess.moves import Move, find_move
from belzebub.games.chess.pieces import BELONGS_TO, FORWARD, KIND, KING, OWN_RANK, PAWN, PIECE


def captures(board: Board) -> list[Move]:
    """The pseudo-legal captures, and the promotions, which change the material too."""
    squares, places, turn = board.squares, board.places, board.turn
    _, pawn, knight, bishop, rook, queen, king = PIECE[turn]
    is_enemy, own_rank = BELONGS_TO[turn ^ 1], OWN_RANK[turn]
    moves = []
    steps = STEPS[pawn]
    for origin in places[pawn]:
        for target, move in steps[origin]:
            if is_enemy[squares[target]]:
                moves.append(move)
        if own_rank[origin] == 6 and not squares[origin + FORWARD[turn]]:
            moves += [move for _, move in PUSHES[turn][origin]]
    if board.en_passant is not None:
        for origin in NEIGHBOURS[PIECE[turn ^ 1][PAWN]][board.en_passant]:
            if squares[origin] == pawn:
                moves.append(find_move(origin, board.en_passant))
    for piece in knight, king:
        for origin in places[piece]:
            for target, move in STEPS[piece][origin]:
                if is_enemy[squares[target]]:
                    moves.append(move)
    for piece in bishop, rook, queen:
        for origin in places[piece]:
            for ray in RAYS[piece][origin]:
                for target, move in ray:
                    if squares[target]:
                        if is_enemy[squares[target]]:
                            moves.append(move)
                        break
    return moves


def quiet_moves(board: Board) -> list[Move]:
    """The pseudo-legal moves that `captures` leaves out."""
    squares, places, turn = board.squares, board.places, board.turn
    _, pawn, knight, bishop, rook, queen, king = PIECE[turn]
    moves = []
    for origin in places[knight]:
        moves += [move for target, move in STEPS[knight][origin] if not squares[target]]
    for piece in bishop, rook, queen:
        for origin in places[piece]:
            for ray in RAYS[piece][origin]:
                for target, move in ray:
                    if squares[target]:
                        break
                    moves.append(move)
    for origin in places[pawn]:
        for target, move in PUSHES[turn][origin]:
            if squares[target] or move.promotion:
                break
            moves.append(move)
    if board.castling:
        moves += [way.move for way in CASTLINGS[turn] if _has_room_to_castle(board, way)]
    moves += [move for target, move in STEPS[king][places[king][0]] if not squares[target]]
    return moves


def _has_room_to_castle(board: Board, way: Castling) -> bool:
    return bool(board.castling & way.right) and is_clear(board.squares, way.between)


def is_among_quiet_moves(board: Board, move: Move) -> bool:
    """The same as `move in quiet_moves(board)`, without generating them. Killers need it."""
    squares, origin, target = board.squares, move.from_square, move.to_square
    piece = squares[origin]
    if squares[target] or not BELONGS_TO[board.turn][piece]:
        return False
    if KIND[piece] == PAWN:
        ahead = squares[origin + FORWARD[board.turn]]
        return not ahead and (target, move) in PUSHES[board.turn][origin]
    if KIND[piece] == KING and (way := CASTLING_BY_MOVE.get(move)):
        return way in CASTLINGS[board.turn] and _has_room_to_castle(board, way)
    path = PATH[piece][origin][target]
    return path is not None and is_clear(squares, path)


def is_legal(board: Board, move: Move) -> bool:
    """Does this pseudo-legal move leave the mover's king safe?"""
    origin, target, turn = move.from_square, move.to_square, board.turn
    king = board.kings[turn][0]
    if origin == king:
        way = CASTLING_BY_MOVE.get(move)
        if way and (
            board.check is not None or least_attacker(board, way.rook_to, turn ^ 1) is not None
        ):
            return False
        return is_safe_without(board, target, king)
    if target == board.en_passant and KIND[board.squares[origin]] == PAWN:
        return board.may_take_en_passant(origin, target)
    if board.check is not None and target not in board.check:
        return False
    return LINE[king][origin] is None or not uncovers(board.squares, king, origin, target, turn ^ 1)


def legal_moves(board: Board) -> list[Move]:
    """All the legal moves."""
    moves = captures(board) + quiet_moves(board)
    if board.check is not None or board.en_passant is not None:
        return [move for move in moves if is_legal(board, move)]
    needs_care = MAY_EXPOSE[board.kings[board.turn][0]]
    return [move for move in moves if not needs_care[move.from_square] or is_legal(board, move)]


def has_legal_move(board: Board) -> bool:
    """Is it neither mate nor stalemate? Every node asks, so the usual answers come first."""
    squares, turn = board.squares, board.turn
    own = PIECE[turn]
    king = board.kings[turn][0]
    if board.check is None:
        # A pawn that is on no line with its king cannot be pinned.
        for origin in board.places[own[PAWN]]:
            if not squares[origin + FORWARD[turn]] and LINE[king][origin] is None:
                return True
    for target in NEIGHBOURS[own[KING]][king]:
        if not BELONGS_TO[turn][squares[target]] and is_safe_without(board, target, king):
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
