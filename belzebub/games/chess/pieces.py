"""Colours, pieces and squares as small integers, numbered as python-chess numbers them.

Squares run from a1 = 0, b1 = 1 to h8 = 63. A piece is its kind, plus 8 if it is White's.
"""

BLACK, WHITE = 0, 1
COLOURS = (WHITE, BLACK)

EMPTY = 0
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = KINDS = range(1, 7)
LETTERS = ".pnbrqk..PNBRQK"
"""Each piece's letter in a FEN."""

PIECES = range(len(LETTERS))
KIND = [piece % 8 for piece in PIECES]
PIECE = [[kind + 8 * colour for kind in range(7)] for colour in (BLACK, WHITE)]
"""`PIECE[colour][kind]`."""
SLIDERS = [(own[BISHOP], own[ROOK], own[QUEEN]) for own in PIECE]
BELONGS_TO = [[piece in PIECE[colour][1:] for piece in PIECES] for colour in (BLACK, WHITE)]
"""`BELONGS_TO[colour][piece]`, which is false for an empty square."""

SQUARES = range(64)
SQUARE_NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]
FILE = [square % 8 for square in SQUARES]
RANK = [square // 8 for square in SQUARES]
OWN_RANK = [[7 - rank for rank in RANK], RANK]
"""`OWN_RANK[colour][square]`: the rank counted from that colour's own side, 0 to 7."""
FORWARD = (-8, 8)
"""What a pawn's step adds to its square, by colour."""
DISTANCE = [[max(abs(FILE[a] - FILE[b]), abs(RANK[a] - RANK[b])) for b in SQUARES] for a in SQUARES]
"""`DISTANCE[a][b]`, in king's steps."""
