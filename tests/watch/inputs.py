"""Seeded positions for each kind of search, and the true answers by plain minimax."""

import random

import chess

from belzebub import course
from tests.watch import styles

FENS = (
    "7k/8/2n1p3/3P4/4B3/8/8/K7 w - - 0 1",
    "7k/8/2n1p3/3P4/4B3/8/8/K7 b - - 0 1",
    "k7/2p5/1n6/3r4/2P1P3/8/8/7K b - - 0 1",
    "k7/8/1p1p4/2r5/1P6/8/6PP/7K w - - 0 1",
    "k7/2K5/1P6/8/8/8/6p1/7N w - - 0 1",
    "7k/5K2/6P1/8/8/p7/P7/1N6 w - - 0 1",
)


def lists(chance, height, span):
    if not height:
        return chance.randint(-span, span)
    count = chance.randint(1 if chance.random() < 0.2 else 2, 3)
    return [lists(chance, 0 if chance.random() < 0.1 else height - 1, span) for _ in range(count)]


def inputs(kind, count):
    """Functions that each make a fresh (position, depth)."""
    for seed in range(count):
        chance = random.Random(seed)
        height = 1 + seed % 5
        tree = lists(chance, height, chance.choice((3, 20)))
        depth = chance.choice((height, height, max(1, height - 1)))
        start = tuple(chance.choices((1, 2, 3), k=2))
        yield {
            "nodes": lambda tree=tree, depth=depth: (course.game_tree(tree), depth),
            "lists": lambda tree=tree, height=height: (tree, height),
            "boards": lambda n=seed: (chess.Board(FENS[n % 6]), (2, 1, 3)[n // 6 % 3]),
            "games": lambda start=start, height=height: (start, height),
        }[kind]


def worth(position, move, depth):
    """What a root's move is worth to the side that makes it."""

    def on_tree(node, depth):
        if not depth or not node.children:
            return node.evaluate()
        return max(-on_tree(child, depth - 1) for child in node.children)

    def on_board(board, move, depth):
        board.push(move)
        if not depth or board.is_game_over():
            score = styles.for_mover(board)
        else:
            score = max(on_board(board, reply, depth - 1) for reply in list(board.legal_moves))
        board.pop()
        return -score

    if isinstance(position, chess.Board):
        return on_board(position, move, depth - 1) if move in list(position.legal_moves) else None
    found = [child for child in position.children if child.path == getattr(move, "path", None)]
    return -on_tree(found[0], depth - 1) if found else None
