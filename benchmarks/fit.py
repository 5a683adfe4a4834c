"""Fit the evaluation's weights, and write them into `belzebub/engine/weights.py`.

    python -m benchmarks.fit collect positions.txt    # about ten minutes
    python -m benchmarks.fit solve positions.txt

`collect` has Stockfish play itself from random openings, with a random move now and then so that
bad positions occur too, and keeps the quiet positions with Stockfish's score. `solve` finds the
weights that best predict those scores, taken as chances of winning. No test suite is involved.
"""

from __future__ import annotations

import argparse
import ast
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import chess
import chess.engine
import numpy as np

from belzebub.games.chess import evaluation, weights
from belzebub.games.chess.pieces import BLACK, KINDS, KING, PAWN, WHITE
from belzebub.games.chess.position import Chess
from benchmarks.peers import program

POSITIONS = 100_000
LABEL_DEPTH = 6
SCALE = 250
"""Stockfish's centipawns for each unit of log-odds of winning."""
SMALLNESS, SMOOTHNESS = 1e-5, 1e-4
"""How hard weights are pulled towards 0, and tables towards smooth slopes."""
WEIGHT = re.compile(r" *-?\d+[+-]\d+j| *0j")
SOURCE = Path(weights.__file__)


def collect(path: Path) -> None:
    chance, found = random.Random(2002), {}
    with chess.engine.SimpleEngine.popen_uci(program("stockfish", "STOCKFISH")) as stockfish:
        stockfish.configure({"Hash": 1})
        while len(found) < POSITIONS:
            found.update(_quiet_positions_of_a_game(stockfish, chance))
    path.write_text("".join(f"{fen};{score}\n" for fen, score in found.items()), encoding="utf-8")


def _quiet_positions_of_a_game(
    stockfish: chess.engine.SimpleEngine, chance: random.Random
) -> Iterator[tuple[str, int]]:
    board, decided = chess.Board(), 0
    while not board.is_game_over() and board.halfmove_clock < 24 and decided < 8:
        limit, wanted = chess.engine.Limit(depth=LABEL_DEPTH), chess.engine.INFO_SCORE
        played = stockfish.play(board.copy(stack=False), limit, info=wanted)
        move, score = played.move, played.info["score"].white().score(mate_score=3000)
        assert move is not None
        decided = decided + 1 if abs(score) > 700 else 0
        if not (board.is_check() or board.is_capture(move) or move.promotion or abs(score) > 1200):
            yield board.fen(), score
        if chance.random() < (0.4 if board.ply() < 6 else 0.03):
            move = chance.choice(list(board.legal_moves))
        board.push(move)


class Unknown(defaultdict[int, float]):
    """A sum of weights that are not known yet, as how many times each is counted.

    Run on these in place of numbers, the evaluation itself yields each position's equation.
    """

    def __add__(self, other: Any) -> Unknown:
        total = Unknown(float, self)
        for index, times in (other or {}).items():
            total[index] += times
        return total

    def __mul__(self, factor: int) -> Unknown:
        return Unknown(float, {index: times * factor for index, times in self.items()})

    __radd__ = __add__


def _fitted_block() -> str:
    text = SOURCE.read_text(encoding="utf-8")
    return text[text.index("# Fitted weights begin") : text.index("# Fitted weights end")]


def _unknowns() -> tuple[dict[str, Any], int]:
    """The fitted names, with every weight replaced by an unknown, numbered in the file's order."""
    count = 0

    def unknown(value: Any) -> Any:
        nonlocal count
        if isinstance(value, dict):
            return {key: unknown(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(unknown, value))
        count += 1
        return Unknown(float, {count - 1: 1})

    names = [statement.targets[0].id for statement in ast.parse(_fitted_block()).body]  # type: ignore[attr-defined]
    return {name: unknown(getattr(weights, name)) for name in names}, count


def _equations(path: Path, unknowns: dict[str, Any], count: int) -> tuple[Any, Any]:
    lines = path.read_text(encoding="utf-8").splitlines()
    rows, scores = np.zeros((len(lines), 2 * count), np.float32), []
    for fen, score in (line.split(";") for line in lines):
        board = Chess(fen)
        if evaluation.list_terms(board)["endgame"]:
            continue
        row = np.zeros(count)
        with mock.patch.dict(vars(weights), unknowns):
            for colour, sign in (WHITE, 1), (BLACK, -1):
                for term in evaluation.TERMS.values():
                    counted: Any = term(board, colour)
                    for index, times in (counted or {}).items():
                        row[index] += sign * times
        middlegame = min(board.phase / weights.OPENING_PHASE, 1)
        rows[len(scores)] = np.concatenate([row * middlegame, row * (1 - middlegame)])
        scores.append(int(score))
    return rows[: len(scores)], np.array(scores)


def _penalty(unknowns: dict[str, Any], count: int) -> Any:
    """Keep the weights small and the tables regular, so that they can be read."""
    penalty = np.eye(count) * SMALLNESS

    def discourage(weights: list[Unknown], pattern: tuple[int, ...], strength: float) -> None:
        indexes = [next(iter(weight)) for weight in weights]
        penalty[np.ix_(indexes, indexes)] += np.outer(pattern, pattern) * strength

    for kind in KINDS:
        discourage([unknowns["MATERIAL"][kind]], (1,), 1e-10 - SMALLNESS)
        table = unknowns["PLACEMENT"][kind]
        used = range(4, 28) if kind == PAWN else range(32)
        for n in used:
            if n + 8 in used:  # Little bending along a file,
                discourage(table[n : n + 9 : 4], (1, -2, 1), SMOOTHNESS)
            if n % 4 < 2:  # or along a rank,
                discourage(table[n : n + 3], (1, -2, 1), SMOOTHNESS)
            if n % 4 < 3 and n + 4 in used:  # and each rank much like the next.
                discourage([table[n + k] for k in (0, 1, 4, 5)], (1, -1, -1, 1), SMOOTHNESS)
    for name in "QUEEN_NEAR_KING", "KNIGHT_NEAR_KING":
        for n in range(1, 6):
            discourage(unknowns[name][n : n + 3], (1, -2, 1), 10 * SMOOTHNESS)
    return np.kron(np.eye(2), penalty)


def solve(path: Path) -> None:
    unknowns, count = _unknowns()
    rows, scores = _equations(path, unknowns, count)
    for [index] in unknowns["SHELTER"]:
        rows[:, count + index] = 0  # Shelter is for the middlegame. Later the king comes out.
    target, penalty = 1 / (1 + np.exp(-scores / SCALE)), _penalty(unknowns, count)
    expected = np.zeros(2 * count)
    for n, [index] in enumerate(unknowns["PLACEMENT"][KING]):
        # Games seldom show a king in the wrong place, so here the fit needs a prior opinion.
        rank, file = 7 - n // 4, n % 4
        expected[index] = 30 - 20 * min(rank, 4)
        expected[count + index] = 10 * (file + min(rank, 7 - rank)) - 30
        penalty[[index, count + index], [index, count + index]] += 10 * SMALLNESS
    fitted = expected.copy()
    for _ in range(10):  # Gauss-Newton on the error in the chance of winning.
        predicted = 1 / (1 + np.exp(-(rows @ fitted.astype(np.float32)) / SCALE))
        # A large error is a tactic, which no evaluation can see, so it counts for less.
        trust = (1 + ((target - predicted) / 0.1) ** 2) ** -0.5
        slope = rows * (trust * predicted * (1 - predicted) / SCALE).astype(np.float32)[:, None]
        gradient = slope.T @ (trust * (target - predicted)).astype(np.float32)
        gradient = gradient - penalty @ (fitted - expected)
        fitted += np.linalg.solve(slope.T @ slope + penalty, gradient)
    error = np.sqrt(np.mean((target - predicted) ** 2))
    print(f"{len(scores):,} positions; error in the chance of winning: {error:.4f} (RMS)")

    [pawn] = unknowns["MATERIAL"][PAWN]
    fitted *= 200 / (fitted[pawn] + fitted[count + pawn])  # A pawn averages 100.
    pairs = iter(np.rint(fitted).astype(int).reshape(2, count).T)

    def rewrite(line: str) -> str:
        width = 10 if line.startswith(" " * 4) else 0
        line = WEIGHT.sub(lambda _: " {}{:+}j".format(*next(pairs)).rjust(width), line)
        return " " * 4 + line if width and "j" in line else line.replace("( ", "(")

    block = _fitted_block()
    new = "\n".join(line if line.startswith("#") else rewrite(line) for line in block.split("\n"))
    SOURCE.write_text(SOURCE.read_text(encoding="utf-8").replace(block, new), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit the evaluation's weights.")
    parser.add_argument("stage", choices=("collect", "solve"))
    parser.add_argument("positions", type=Path)
    given = parser.parse_args()
    {"collect": collect, "solve": solve}[given.stage](given.positions)
