"""Build one game from its tokens. Each token is understood, or reported."""

from dataclasses import dataclass, field

import chess
import chess.pgn

from belzebub.engine.errors import InputError
from belzebub.notation.boards import play
from belzebub.notation.languages import Language
from belzebub.notation.moves import NULL_MOVES, MoveReader, move_label
from belzebub.notation.problems import Notes, located, quoted
from belzebub.notation.scanner import Token
from belzebub.notation.tags import starting_position
from belzebub.notation.typography import plain
from belzebub.notation.words import GLYPHS, LOOKS_LIKE_MOVE, RESULTS, Kind


@dataclass
class _Line:
    """The main line, or a variation that is still open."""

    node: chess.pgn.GameNode
    opened_on: int = 0
    plies: int = 0
    # What stands in a variation before its first move.
    comments: list[str] = field(default_factory=list)
    nags: set[int] = field(default_factory=set)


def build_game(
    tokens: list[Token], number: int, language: Language | None, notes: Notes
) -> tuple[chess.pgn.Game, chess.Board]:
    """The game, and its last position with the main line as history."""
    builder = _Builder(language, notes)
    if len(tokens) == 1 and tokens[0].line == 1 and tokens[0].kind is Kind.POSITION:
        builder.add(tokens[0])  # Nobody who gives one FEN thinks of it as game 1, line 1.
        return builder.finish()

    for token in tokens:
        known = len(notes)
        try:
            builder.add(token)
        except InputError as error:
            raise InputError(f"game {number}, {builder.place}: {error}") from None
        for index in range(known, len(notes)):
            notes[index] = f"game {number}, {builder.place}: {notes[index]}"
    with located(f"game {number}", notes):
        return builder.finish()


def describe_text(token: Token, *, is_title: bool) -> str | None:
    """The note on prose that is left out. A title needs none, unless it might hold moves."""
    text = plain(token.text[:1000]).strip()
    is_heading = text.startswith(("#", "//")) or text.endswith(":")
    if (is_title or is_heading) and not LOOKS_LIKE_MOVE.search(text):
        return None
    return f"left out {quoted(token.text.strip())} as {'a title' if is_title else 'prose'}"


class _Builder:
    """Plays through the tokens on one board, taking moves back to enter a variation."""

    def __init__(self, language: Language | None, notes: Notes) -> None:
        self.notes = notes
        self.moves = MoveReader(language, notes)
        self.game = chess.pgn.Game()
        self.tags: dict[str, str] = {}
        self.lines = [_Line(self.game)]
        self.place = ""
        self._board: chess.Board | None = None
        self.result: str | None = None
        self.number_offset: int | None = None  # The text's move numbers less the board's.
        self.black_announced = False
        self.last_ply: int | None = None

    @property
    def board(self) -> chess.Board:
        """The position so far. It is set up when first needed, once all the tags are in."""
        if self._board is None:
            self._set_up(starting_position(self.tags, self.notes))
        assert self._board is not None
        return self._board

    def add(self, token: Token) -> None:
        self.place = f"line {token.line}"
        if token.error:
            raise InputError(token.error)
        self.notes += token.notes or []
        line = self.lines[-1]
        at_variation_start = len(self.lines) > 1 and not line.plies
        if self.result and token.kind in (Kind.NUMBER, Kind.MOVE, Kind.OPEN):
            raise InputError(
                f"{quoted(token.text)} follows the result {self.result}. Put the result after "
                "the last move, or start another game with 1."
            )
        match token.kind:
            case Kind.MOVE:
                self._move(token.text)
            case Kind.NUMBER:
                self._number(token.text)
            case Kind.COMMENT if token.text:
                (line.comments if at_variation_start else line.node.comments).append(token.text)
            case Kind.NAG:
                nag = GLYPHS.get(token.text) or int(token.text[1:])
                (line.nags if at_variation_start else line.node.nags).add(nag)
            case Kind.OPEN:
                self._open_variation(token.line)
            case Kind.CLOSE:
                self._close_variation()
            case Kind.RESULT:
                self._result(token.text)
            case Kind.TAG:
                self._tag(token.text, token.value)
            case Kind.POSITION if token.board:
                starting_position(self.tags, [])  # Tags above a FEN line may name a variant.
                self._set_up(token.board)
                if name := (token.operations or {}).get("id"):
                    self.game.headers["Event"] = name
            case Kind.PLY:
                self.last_ply = int(token.text)
            case Kind.TEXT:
                if note := describe_text(token, is_title=self._board is None):
                    self.notes.append(note)

    def finish(self) -> tuple[chess.pgn.Game, chess.Board]:
        if len(self.lines) > 1:
            opened_on = self.lines[-1].opened_on
            raise InputError(f"the variation on line {opened_on} is never closed. End it with )")
        if self.number_offset and not self.game.variations:
            number = self.board.fullmove_number + self.number_offset
            raise InputError(f"'{number}' follows the FEN, with no move. A FEN has six fields")
        self.moves.finish()
        board, node = self.board, self.lines[0].node
        if self.last_ply is not None and self.last_ply < len(board.move_stack):
            self.notes.append(f"the address opens at ply {self.last_ply}: left out later moves")
            while len(board.move_stack) > self.last_ply and node.parent:
                board.pop()
                node = node.parent
            node.variations.clear()
        return self.game, board

    def _set_up(self, board: chess.Board) -> None:
        """Start from `board`, and leave tags from which python-chess finds the same position."""
        self._board = board
        headers = self.game.headers
        if "FEN" in headers:
            headers["FEN"] = board.fen(en_passant="fen")
        elif board != _START:
            headers.update(FEN=board.fen(en_passant="fen"), SetUp="1")
        if headers.get("Variant", "Standard") not in chess.Board.aliases:
            headers["Variant"] = "Standard"

    def _tag(self, name: str, value: str) -> None:
        if self._board is not None:
            raise InputError(f"the tag {name} follows a move number. Put the tags first")
        if name == "Result":
            value = RESULTS.get(plain(value).replace(" ", ""), value)
        if self.tags.get(name, value) != value:
            if name in ("FEN", "Variant"):
                raise InputError(f"the game has two {name} tags that differ. Keep one")
            self.notes.append(f"the tag {name} is given twice: kept {quoted(value)}")
        self.tags[name] = self.game.headers[name] = value

    def _number(self, text: str) -> None:
        """Check a move number: a wrong one is often the only sign that a move was lost."""
        board = self.board
        digits = text.rstrip(".:")
        self.black_announced = text.endswith("..")
        if not digits:
            return
        difference = int(digits) - board.fullmove_number
        if self.number_offset is None:
            # Books number a diagram's moves from 1, or from where the game stood.
            free = "FEN" in self.game.headers and not board.move_stack
            self.number_offset = difference if free else 0
            if self.number_offset:
                self.notes.append(
                    f"the moves start at number {digits} and the FEN at "
                    f"{board.fullmove_number}: kept the FEN's numbering"
                )
        if difference != self.number_offset:
            raise self._wrong_number(text)

    def _wrong_number(self, text: str) -> InputError:
        board = self.board
        due = f"{board.fullmove_number + (self.number_offset or 0)}{'.' if board.turn else '...'}"
        if not board.move_stack:
            mend = "Give the moves from the start, or a FEN with the right side to move before them"
        elif text == "1.":
            mend = "If another game starts here, put a result or a blank line before it"
        else:
            mend = "Look for a missing or extra move before it"
        side = chess.COLOR_NAMES[board.turn].capitalize()
        return InputError(f"found {quoted(text)} where {side}'s move {due} is due. {mend}")

    def _move(self, word: str) -> None:
        board, line = self.board, self.lines[-1]
        if self.black_announced and board.turn == chess.WHITE:
            raise self._wrong_number(f"...{word}")
        self.black_announced = False
        self.place += f", move {move_label(board).removesuffix('.' * board.turn)}"
        if word not in NULL_MOVES:
            move = self.moves.read(board, word)
        elif self.tags:
            move = chess.Move.null()
        else:
            raise InputError(
                f"{quoted(word)} is not a move. Put the missing move there, or remove it: "
                "only a PGN game with tags may hold a null move"
            )
        play(board, move, self.notes)
        line.node = line.node.add_variation(
            move, starting_comment=line.comments, starting_nags=line.nags
        )
        line.plies += 1
        line.comments, line.nags = [], set()

    def _open_variation(self, opened_on: int) -> None:
        line = self.lines[-1]
        if not line.plies or line.node.parent is None:
            raise InputError("'(' opens a variation before any move. Put remarks in {braces}")
        self.board.pop()
        self.black_announced = False
        self.lines.append(_Line(line.node.parent, opened_on))

    def _close_variation(self) -> None:
        if len(self.lines) == 1:
            raise InputError("')' closes no variation. Remove it, or put back the '('")
        variation = self.lines.pop()
        for _ in range(variation.plies):
            self.board.pop()
        node = self.lines[-1].node
        assert node.move is not None, "a variation opens only after a move"
        self.board.push(node.move)
        self.black_announced = False
        node.comments.extend(variation.comments)  # They had no move to go with, as in `e4 (!)`.
        node.nags.update(variation.nags)

    def _result(self, text: str) -> None:
        result = RESULTS[text]
        if len(self.lines) > 1:
            self.lines[-1].node.comments.append(result)  # The verdict on a variation.
            return
        if self._board is None and not self.tags:
            self.notes.append(f"left out {quoted(text)}, a result before any move")
            return
        self.result = result
        self._board = self.board
        stated = self.game.headers["Result"]
        if stated in ("*", "?", ""):
            self.game.headers["Result"] = result
        elif result not in (stated, "*"):
            self.notes.append(f"the moves end in {result}: kept the Result tag, {quoted(stated)}")


_START = chess.Board()
