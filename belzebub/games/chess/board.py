"""The 8x8 board: one array that is changed by `make` and put back by `unmake`."""

from belzebub.games.chess.attacks import least_attackers, rescue_squares, uncovers
from belzebub.games.chess.geometry import (
    CASTLING_BY_MOVE,
    LINE,
    PATH,
    PAWN_ATTACKS,
    RIGHTS_LOST,
)
from belzebub.games.chess.keys import (
    CASTLING_KEY,
    EN_PASSANT_KEY,
    MOVE_KEY,
    PIECE_KEY,
    WHITE_TO_MOVE_KEY,
)
from belzebub.games.chess.masks import BIT, SQUARES_OF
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
from belzebub.games.chess.weights import PHASE

_Undo = tuple[int, int, int, int, int | None, int, int | None, int, int, int]


class Board:
    """A position and the moves that led to it. It trusts its caller to give a valid one."""

    def __init__(self, fen: str) -> None:
        placement, turn, castling, en_passant, fifty = fen.split()[:5]
        self.squares = [EMPTY] * 64
        self.turn = int(turn == "w")
        self.castling = sum(w.right for w in CASTLING_BY_MOVE.values() if w.letter in castling)
        self.en_passant: int | None = None
        """Set only if the capture is legal, since only then does it make the position differ."""
        self.fifty = int(fifty)
        """Plies since the last capture or pawn move."""
        self.history: list[Move] = []
        self.earlier_keys: list[int] = []
        self._undo: list[_Undo] = []

        # All the rest follows from the above. `make` keeps it true, so that no node has to scan.
        self.masks = [0] * len(PIECES)
        """Where each piece stands, as a mask."""
        self.phase = 0
        self.key = CASTLING_KEY[self.castling] ^ (WHITE_TO_MOVE_KEY if self.turn == WHITE else 0)

        square = 56
        for letter in placement:
            if letter.isalpha():
                self._put(piece := LETTERS.index(letter), square)
                self.key ^= PIECE_KEY[piece][square]
            square += -16 if letter == "/" else int(letter) if letter.isdigit() else 1
        self.kings = [self.masks[own[KING]].bit_length() - 1 for own in PIECE]
        """Each colour's king's square: nothing is looked up more often."""
        self.ours = sum(self.masks[piece] for piece in PIECE[self.turn])
        """The mask of the pieces of the side to move."""
        self.theirs = sum(self.masks[piece] for piece in PIECE[self.turn ^ 1])
        self.occupied = self.ours | self.theirs
        self.check = rescue_squares(self)
        """None, or in check the mask of where a piece other than the king can end it."""
        if en_passant != "-":
            self._allow_en_passant(SQUARE_NAMES.index(en_passant))

    def make(self, move: Move) -> None:
        """Play a legal move, or pass."""
        squares, origin, target = self.squares, move.from_square, move.to_square
        piece, victim, key = squares[origin], squares[target], self.key
        en_passant, ours, theirs = self.en_passant, self.ours, self.theirs
        mask = self.masks[piece]
        self.history.append(move)
        self.earlier_keys.append(key)
        self._undo.append(
            (piece, mask, victim, self.castling, en_passant, self.fifty, self.check,
             ours, theirs, self.occupied)
        )  # fmt: skip
        mover = self.turn
        self.turn = 1 - mover
        if en_passant is not None:
            key ^= EN_PASSANT_KEY[en_passant]
            self.en_passant = None
        if move is PASS:
            self.ours, self.theirs, self.key = theirs, ours, key ^ WHITE_TO_MOVE_KEY
            self.fifty, self.check = self.fifty + 1, None
            return

        # Every node comes through here, so `_lift` and `_put` are written out.
        if victim:
            self.masks[victim] ^= BIT[target]
            theirs ^= BIT[target]
            key ^= PIECE_KEY[victim][target]
            self.phase -= PHASE[victim]
            self.fifty = 0
        else:
            self.fifty += 1
        squares[origin] = EMPTY
        squares[target] = piece
        self.masks[piece] = mask ^ move.mask
        self.theirs = ours = ours ^ move.mask
        self.ours = theirs
        self.occupied = ours | theirs
        if self.castling and (lost := self.castling & RIGHTS_LOST[move.number]):
            key ^= CASTLING_KEY[self.castling] ^ CASTLING_KEY[self.castling ^ lost]
            self.castling ^= lost
        self.key = key ^ MOVE_KEY[piece][move.number]

        kind = KIND[piece]
        if kind == PAWN:
            self.fifty = 0
            if move.promotion or (en_passant and target == en_passant):
                self._finish_special_move(move, piece)
                return
            if target ^ origin == 16:  # Two ranks ahead.
                self._allow_en_passant(target - FORWARD[mover])
        elif kind == KING:
            self.kings[mover] = target
            if move in CASTLING_BY_MOVE:
                self._finish_special_move(move, piece)
                return

        # A check comes from the piece that moved, or from one that it has uncovered.
        king = self.kings[self.turn]
        if LINE[king][origin] is not None and uncovers(squares, king, origin, target, mover):
            self.check = rescue_squares(self)
        elif (path := PATH[king][piece][target]) is not None and not path & self.occupied:
            self.check = path | BIT[target]
        else:
            self.check = None

    def _finish_special_move(self, move: Move, piece: int) -> None:
        """Castling, promotion and en passant each move, change or remove a second piece."""
        target, mover = move.to_square, self.turn ^ 1
        if KIND[piece] == KING:
            way = CASTLING_BY_MOVE[move]
            self._put(rook := self._lift(way.rook_from), way.rook_to)
            self.key ^= PIECE_KEY[rook][way.rook_from] ^ PIECE_KEY[rook][way.rook_to]
            self.theirs ^= BIT[way.rook_from] | BIT[way.rook_to]
        elif move.promotion:
            self._lift(target)
            self._put(promoted := PIECE[mover][move.promotion], target)
            self.key ^= PIECE_KEY[piece][target] ^ PIECE_KEY[promoted][target]
        else:
            captured = target - FORWARD[mover]
            self.key ^= PIECE_KEY[self._lift(captured)][captured]
            self.ours ^= BIT[captured]
        self.occupied = self.ours | self.theirs
        self.check = rescue_squares(self)

    def unmake(self) -> None:
        """Take back the last move."""
        move = self.history.pop()
        (piece, mask, victim, self.castling, self.en_passant, self.fifty, self.check,
         self.ours, self.theirs, self.occupied) = self._undo.pop()  # fmt: skip
        self.key = self.earlier_keys.pop()
        self.turn = 1 - self.turn
        if move is PASS:
            return
        target = move.to_square
        if move.promotion:
            self._lift(target)
        self.squares[move.from_square] = piece
        self.squares[target] = victim
        self.masks[piece] = mask
        if victim:
            self.masks[victim] ^= BIT[target]
            self.phase += PHASE[victim]
        elif self.en_passant is not None and target == self.en_passant and KIND[piece] == PAWN:
            self._put(PIECE[self.turn ^ 1][PAWN], target - FORWARD[self.turn])
        if KIND[piece] == KING:
            self.kings[self.turn] = move.from_square
            if move in CASTLING_BY_MOVE:
                way = CASTLING_BY_MOVE[move]
                self._put(self._lift(way.rook_to), way.rook_from)

    def _put(self, piece: int, square: int) -> None:
        self.squares[square] = piece
        self.masks[piece] ^= BIT[square]
        self.phase += PHASE[piece]

    def _lift(self, square: int) -> int:
        piece = self.squares[square]
        self.squares[square] = EMPTY
        self.masks[piece] ^= BIT[square]
        self.phase -= PHASE[piece]
        return piece

    def _allow_en_passant(self, square: int) -> None:
        takers = PAWN_ATTACKS[self.turn ^ 1][square] & self.masks[PIECE[self.turn][PAWN]]
        if takers and any(self.may_take_en_passant(n, square) for n in SQUARES_OF[takers]):
            self.en_passant = square
            self.key ^= EN_PASSANT_KEY[square]

    def may_take_en_passant(self, origin: int, target: int) -> bool:
        """May the pawn on `origin` legally capture en passant on `target`?

        Two pawns leave one rank at once, which no test for a pin foresees. So try it.
        """
        occupied = self.occupied ^ BIT[origin] ^ BIT[target] ^ BIT[target - FORWARD[self.turn]]
        return not least_attackers(self, self.kings[self.turn], self.turn ^ 1, occupied)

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
        king = self.kings[self.turn ^ 1]
        path = PATH[king][squares[origin]][target]
        if path is not None and not path & self.occupied:
            return True
        return LINE[king][origin] is not None and uncovers(squares, king, origin, target, self.turn)
