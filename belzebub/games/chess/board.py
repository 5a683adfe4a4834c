"""The 8x8 board: one array that is changed by `make` and put back by `unmake`."""

from bisect import insort

from belzebub.games.chess.attacks import is_clear, least_attacker, rescue_squares, uncovers
from belzebub.games.chess.geometry import CASTLING_BY_MOVE, LINE, NEIGHBOURS, PATH, RIGHTS_KEPT
from belzebub.games.chess.keys import (
    CASTLING_KEY,
    EN_PASSANT_KEY,
    IN_STRUCTURE,
    PIECE_KEY,
    WHITE_TO_MOVE_KEY,
)
from belzebub.games.chess.moves import PASS, Move
from belzebub.games.chess.pieces import (
    EMPTY,
    FORWARD,
    KIND,
    KING,
    LETTERS,
    PAWN,
    PIECE,
    PIECES,
    SQUARE_NAMES,
    WHITE,
)
from belzebub.games.chess.weights import PHASE, WORTH

_Undo = tuple[int, int, int, int | None, int, int, complex, int, tuple[int, ...] | None]


class Board:
    """A position and the moves that led to it. It trusts its caller to give a valid one."""

    def __init__(self, fen: str) -> None:
        placement, turn, castling, en_passant, fifty = fen.split()[:5]
        self.squares = [EMPTY] * 64
        self.places: list[list[int]] = [[] for _ in PIECES]
        """Where each piece stands, in order. It saves scanning all 64 squares at every node."""
        self.kings = [self.places[own[KING]] for own in PIECE]
        """The kings' two lists again, by colour: nothing is looked up more often."""
        self.turn = int(turn == "w")
        self.castling = sum(w.right for w in CASTLING_BY_MOVE.values() if w.letter in castling)
        self.en_passant: int | None = None
        """Set only if the capture is legal, since only then does it make the position differ."""
        self.fifty = int(fifty)
        """Plies since the last capture or pawn move."""
        self.history: list[Move] = []
        self.earlier_keys: list[int] = []
        self._undo: list[_Undo] = []

        # Running totals, which `make` updates so that no node has to add them up.
        self.key = CASTLING_KEY[self.castling] ^ (WHITE_TO_MOVE_KEY if self.turn == WHITE else 0)
        self.structure_key = 0
        self.worth = 0j
        """Material and piece-square values, for White."""
        self.phase = 0

        for rank, row in enumerate(reversed(placement.split("/"))):
            cells = "".join("." * int(cell) if cell.isdigit() else cell for cell in row)
            for file, letter in enumerate(cells):
                if letter != ".":
                    self._put(LETTERS.index(letter), 8 * rank + file)
        self.check = rescue_squares(self)
        """None, or in check the squares on which a piece other than the king can end it."""
        if en_passant != "-":
            self._allow_en_passant(SQUARE_NAMES.index(en_passant))

    def make(self, move: Move) -> None:
        """Play a legal move, or pass."""
        squares, origin, target = self.squares, move.from_square, move.to_square
        piece, victim = squares[origin], squares[target]
        en_passant = self.en_passant
        self.history.append(move)
        self.earlier_keys.append(self.key)
        self._undo.append(
            (piece, victim, self.castling, en_passant, self.fifty, self.structure_key,
             self.worth, self.phase, self.check)
        )  # fmt: skip
        mover = self.turn
        self.turn = mover ^ 1
        self.fifty += 1
        if en_passant is not None:
            self.key ^= EN_PASSANT_KEY[en_passant]
            self.en_passant = None
        if move is PASS:
            self.key ^= WHITE_TO_MOVE_KEY
            self.check = None
            return

        if victim:
            self._lift(target)
            self.fifty = 0
        # This is `_lift(origin)` and `_put(piece, target)` in one. Every node comes through here.
        squares[origin], squares[target] = EMPTY, piece
        places = self.places[piece]
        places.remove(origin)
        insort(places, target)
        keys, worth = PIECE_KEY[piece], WORTH[piece]
        change = keys[origin] ^ keys[target]
        self.key ^= change ^ WHITE_TO_MOVE_KEY
        self.worth += worth[target] - worth[origin]
        if self.castling:
            rights = self.castling & RIGHTS_KEPT[origin] & RIGHTS_KEPT[target]
            if rights != self.castling:
                self.key ^= CASTLING_KEY[self.castling] ^ CASTLING_KEY[rights]
                self.castling = rights

        unusual = False
        if IN_STRUCTURE[piece]:
            self.structure_key ^= change
            unusual = self._finish_pawn_or_king_move(move, piece, mover, en_passant)

        # Looking for a check is slow, so first ask whether this move could have given one.
        king = self.kings[self.turn][0]
        path = PATH[piece][target][king]
        could_check = (
            unusual
            or (path is not None and is_clear(squares, path))
            or (LINE[king][origin] is not None and uncovers(squares, king, origin, target, mover))
        )
        self.check = rescue_squares(self) if could_check else None

    def _finish_pawn_or_king_move(
        self, move: Move, piece: int, mover: int, en_passant: int | None
    ) -> bool:
        """Apply the special rules. Return whether they moved, removed or changed a piece."""
        target = move.to_square
        if KIND[piece] == KING:
            castling = CASTLING_BY_MOVE.get(move)
            if castling is None:
                return False
            self._put(self._lift(castling.rook_from), castling.rook_to)
            return True
        self.fifty = 0
        if move.promotion:
            self._lift(target)
            self._put(PIECE[mover][move.promotion], target)
            return True
        if target == en_passant:
            self._lift(target - FORWARD[mover])
            return True
        if target - move.from_square == 2 * FORWARD[mover]:
            self._allow_en_passant(target - FORWARD[mover])
        return False

    def unmake(self) -> None:
        """Take back the last move."""
        move = self.history.pop()
        (piece, victim, self.castling, self.en_passant, self.fifty, structure_key,
         worth, phase, self.check) = self._undo.pop()  # fmt: skip
        self.turn ^= 1
        if move is not PASS:
            squares, origin, target = self.squares, move.from_square, move.to_square
            self.places[squares[target]].remove(target)
            insort(self.places[piece], origin)
            squares[origin], squares[target] = piece, victim
            if victim:
                insort(self.places[victim], target)
            elif target == self.en_passant and KIND[piece] == PAWN:
                self._put(PIECE[self.turn ^ 1][PAWN], target - FORWARD[self.turn])
            elif KIND[piece] == KING and (castling := CASTLING_BY_MOVE.get(move)):
                self._put(self._lift(castling.rook_to), castling.rook_from)
        self.key = self.earlier_keys.pop()
        self.structure_key = structure_key
        self.worth = worth
        self.phase = phase

    def _put(self, piece: int, square: int) -> None:
        self.squares[square] = piece
        insort(self.places[piece], square)
        self.key ^= PIECE_KEY[piece][square]
        if IN_STRUCTURE[piece]:
            self.structure_key ^= PIECE_KEY[piece][square]
        self.worth += WORTH[piece][square]
        self.phase += PHASE[piece]

    def _lift(self, square: int) -> int:
        piece = self.squares[square]
        self.squares[square] = EMPTY
        self.places[piece].remove(square)
        self.key ^= PIECE_KEY[piece][square]
        if IN_STRUCTURE[piece]:
            self.structure_key ^= PIECE_KEY[piece][square]
        self.worth -= WORTH[piece][square]
        self.phase -= PHASE[piece]
        return piece

    def _allow_en_passant(self, square: int) -> None:
        for origin in NEIGHBOURS[PIECE[self.turn ^ 1][PAWN]][square]:
            if self.may_take_en_passant(origin, square):
                self.en_passant = square
                self.key ^= EN_PASSANT_KEY[square]
                return

    def may_take_en_passant(self, origin: int, target: int) -> bool:
        """Is there a pawn on `origin` that can legally capture en passant on `target`?

        Two pawns leave one rank at once, which no test for a pin foresees. So try it.
        """
        squares, own = self.squares, PIECE[self.turn]
        if squares[origin] != own[PAWN]:
            return False
        captured = target - FORWARD[self.turn]
        victim = squares[captured]
        squares[origin], squares[captured], squares[target] = EMPTY, EMPTY, own[PAWN]
        attacker = least_attacker(self, self.kings[self.turn][0], self.turn ^ 1)
        squares[origin], squares[captured], squares[target] = own[PAWN], victim, EMPTY
        return attacker is None

    def is_quiet(self, move: Move) -> bool:
        """Is the move neither a capture nor a promotion?"""
        target = move.to_square
        if self.squares[target] or move.promotion:
            return False
        return target != self.en_passant or KIND[self.squares[move.from_square]] != PAWN

    def gives_check(self, move: Move) -> bool:
        """Would this legal move check the other king?"""
        squares, origin, target = self.squares, move.from_square, move.to_square
        if move in CASTLING_BY_MOVE or move.promotion or target == self.en_passant:
            self.make(move)
            check = self.check
            self.unmake()
            return check is not None
        king = self.kings[self.turn ^ 1][0]
        path = PATH[squares[origin]][target][king]
        if path is not None and is_clear(squares, path):
            return True
        return LINE[king][origin] is not None and uncovers(squares, king, origin, target, self.turn)
