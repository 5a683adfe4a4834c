"""Whole right programs of the kinds found in tutorials, each with quirks that might look wrong.

Each of `PROGRAMS` takes a seed, and runs a search.
"""

import math
import random
from dataclasses import dataclass, field
from fractions import Fraction

import chess

from tests.watch.inputs import FENS, lists
from tests.watch.styles import for_mover, for_white

PROGRAMS = []
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def program(function):
    PROGRAMS.append(function)
    return function


def opening(seed):
    """Noughts and crosses after four moves, with X to move."""
    cells = [" "] * 9
    for square, mark in zip(random.Random(seed).sample(range(9), 4), "XOXO", strict=True):
        cells[square] = mark
    return cells


def winner(cells):
    return next((cells[a] for a, b, c in LINES if " " != cells[a] == cells[b] == cells[c]), None)


@program
def rows_and_columns(seed):
    def evaluate(board):
        return {"X": 10, "O": -10, None: 0}[winner([cell for row in board for cell in row])]

    def minimax(board, depth, isMax):
        score = evaluate(board)
        if score:
            return score - depth if score > 0 else score + depth
        if not any(" " in row for row in board):
            return 0
        best = -1000 if isMax else 1000
        for i in range(3):
            for j in range(3):
                if board[i][j] == " ":
                    board[i][j] = "X" if isMax else "O"
                    value = minimax(board, depth + 1, not isMax)
                    best = max(best, value) if isMax else min(best, value)
                    board[i][j] = " "
        return best

    def find_best_move(board):
        best, choice = -1000, (-1, -1)
        for i in range(3):
            for j in range(3):
                if board[i][j] == " ":
                    board[i][j] = "X"
                    value = minimax(board, 0, False)
                    board[i][j] = " "
                    if value > best:
                        best, choice = value, (i, j)
        board[choice[0]][choice[1]] = "X"
        return choice

    cells = opening(seed)
    return find_best_move([cells[:3], cells[3:6], cells[6:]])


@program
def a_list_that_is_overwritten(seed):
    def minimax(state, depth, player):
        best = [-1, -1, -math.inf * player]
        if depth == 0 or winner(state):
            return [-1, -1, {"X": 1, "O": -1, None: 0}[winner(state)]]
        for cell in [n for n in range(9) if state[n] == " "]:
            state[cell] = "X" if player == 1 else "O"
            score = minimax(state, depth - 1, -player)
            state[cell] = " "
            score[0], score[1] = divmod(cell, 3)
            if player == 1:
                if score[2] > best[2]:
                    best = score
            elif score[2] < best[2]:
                best = score
        return best

    return minimax(opening(seed), 5, 1)


@program
def a_class_with_max_and_min(seed):
    class Game:
        def __init__(self):
            self.current_state = opening(seed)

        def end(self):
            won = winner(self.current_state)
            return won or (None if " " in self.current_state else ".")

        def max(self, alpha, beta):
            maxv, px = -2, None
            if result := self.end():
                return {"X": -1, "O": 1, ".": 0}[result], 0
            for i in range(9):
                if self.current_state[i] == " ":
                    self.current_state[i] = "O"
                    m, _ = self.min(alpha, beta)
                    if m > maxv:
                        maxv, px = m, i
                    self.current_state[i] = " "
                    if maxv >= beta:
                        return maxv, px
                    if maxv > alpha:
                        alpha = maxv
            return maxv, px

        def min(self, alpha, beta):
            minv, qx = 2, None
            if result := self.end():
                return {"X": -1, "O": 1, ".": 0}[result], 0
            for i in range(9):
                if self.current_state[i] == " ":
                    self.current_state[i] = "X"
                    m, _ = self.max(alpha, beta)
                    if m < minv:
                        minv, qx = m, i
                    self.current_state[i] = " "
                    if minv <= alpha:
                        return minv, qx
                    if minv < beta:
                        beta = minv
            return minv, qx

    return Game().min(-2, 2)


@program
def a_whole_game_with_a_memo(seed):
    memo = {}

    def solve(board, player):
        if (board, player) in memo:
            return memo[board, player]
        if winner(board) or " " not in board:
            return -1 if winner(board) else 0
        best = -1
        for move in range(9):
            if board[move] != " ":
                continue
            after = board[:move] + player + board[move + 1 :]
            best = max(best, -solve(after, "O" if player == "X" else "X"))
            if best == 1:
                break
        memo[board, player] = best
        return best

    board, player = "".join(opening(seed)), "X"
    while not winner(board) and " " in board:
        other = "O" if player == "X" else "X"
        options = [board[:n] + player + board[n + 1 :] for n in range(9) if board[n] == " "]
        board, player = min(options, key=lambda after: solve(after, other)), other
    return board


@program
def a_random_first_choice(seed):
    def minimax(board, depth, alpha, beta, maximizingPlayer):
        valid = [n for n in range(9) if board[n] == " "]
        if depth == 0 or winner(board) or not valid:
            return None, {"X": 10**14, "O": -(10**13), None: (board[4] == "X" and 3) or 0}[
                winner(board)
            ]
        value, column = (-math.inf if maximizingPlayer else math.inf), random.choice(valid)
        for col in valid:
            copy = board.copy()
            copy[col] = "X" if maximizingPlayer else "O"
            score = minimax(copy, depth - 1, alpha, beta, not maximizingPlayer)[1]
            if maximizingPlayer:
                if score > value:
                    value, column = score, col
                alpha = max(alpha, value)
                if value >= beta:
                    break
            else:
                if score < value:
                    value, column = score, col
                beta = min(beta, value)
                if value <= alpha:
                    break
        return column, value

    return minimax(opening(seed), 3, -math.inf, math.inf, True)


@program
def the_root_returns_its_move(seed):
    def negamax(cells, depth, alpha, beta, mark):
        if winner(cells) or " " not in cells:
            return -1 if winner(cells) else 0
        best, best_move = -2, None
        for move in [n for n in range(9) if cells[n] == " "]:
            after = (*cells[:move], mark, *cells[move + 1 :])
            score = -negamax(after, depth + 1, -beta, -alpha, "O" if mark == "X" else "X")
            if score > best:
                best, best_move = score, move
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return best_move if depth == 0 else best

    return negamax(tuple(opening(seed)), 0, -1, 1, "X")


@program
def scores_that_fade(seed):
    def minimax(cells, turn):
        if winner(cells) or " " not in cells:
            return {"X": 10, "O": -10, None: 0}[winner(cells)]
        scores = []
        for move in range(9):
            if cells[move] == " ":
                score = minimax([*cells[:move], turn, *cells[move + 1 :]], "XO"[turn == "X"])
                scores.append(score - (score > 0) + (score < 0))
        return max(scores) if turn == "X" else min(scores)

    return minimax(opening(seed), "X")


@dataclass
class Node:
    name: str
    value: object = None
    children: list = field(default_factory=list)


def build(shape, name="A"):
    if isinstance(shape, int):
        return Node(name, Fraction(shape, 3))
    return Node(name, None, [build(each, f"{name}{n}") for n, each in enumerate(shape)])


@program
def nodes_of_its_own(seed):
    def alphabeta(node, alpha, beta, maximizing):
        if not node.children:
            return node.value
        node.value = -math.inf if maximizing else math.inf
        for child in node.children:
            score = alphabeta(child, alpha, beta, not maximizing)
            if maximizing:
                node.value = max(node.value, score)
                alpha = max(alpha, node.value)
            else:
                node.value = min(node.value, score)
                beta = min(beta, node.value)
            if alpha >= beta:
                break
        return node.value

    return alphabeta(build(lists(random.Random(seed), 4, 9)), -math.inf, math.inf, seed % 2 == 0)


@program
def a_label_before_the_children(seed):
    def labelled(shape):
        return shape if isinstance(shape, int) else (len(shape), *map(labelled, shape))

    def minimax(node, maximizing):
        if isinstance(node, int):
            return node
        values = [minimax(child, not maximizing) for child in node[1:]]
        return max(values) if maximizing else min(values)

    return minimax(labelled(lists(random.Random(seed), 3, 9)), True)


@program
def left_and_right(seed):
    leaves = random.Random(seed).choices(range(9), k=16)

    def minimax(depth, index, max_turn):
        if depth == 4:
            return leaves[index]
        if max_turn:
            return max(
                minimax(depth + 1, index * 2, False), minimax(depth + 1, index * 2 + 1, False)
            )
        return min(minimax(depth + 1, index * 2, True), minimax(depth + 1, index * 2 + 1, True))

    return minimax(0, 0, True)


@program
def min_takes_beta_first(seed):
    def best_for_max(node, a, b):
        if isinstance(node, int):
            return node
        for child in node:
            a = max(a, best_for_min(child, b, a))
            if a >= b:
                break
        return a

    def best_for_min(node, a, b):
        if isinstance(node, int):
            return node
        for child in node:
            a = min(a, best_for_max(child, b, a))
            if a <= b:
                break
        return a

    return best_for_max(lists(random.Random(seed), 4, 9), -99, 99)


@program
def nothing_unless_it_beats_alpha(seed):
    def negamax(node, alpha, beta):
        if isinstance(node, int):
            return node
        best = -math.inf
        for child in node:
            score = -negamax(child, -beta, -alpha)
            if score > alpha:
                best = alpha = score
            if score >= beta:
                return math.inf
        return best

    return negamax(lists(random.Random(seed), 4, 9), -math.inf, math.inf)


@program
def only_one_bound(seed):
    def search(node, limit):
        if isinstance(node, int):
            return node
        best = -math.inf
        for child in node:
            best = max(best, -search(child, -best))
            if best >= limit:
                break
        return best

    return search(lists(random.Random(seed), 4, 9), math.inf)


@program
def a_generator_of_scores(seed):
    def bound(node, gamma):
        if isinstance(node, int):
            return node

        def moves():
            for child in node:
                yield child, -bound(child, 1 - gamma)

        best = -99
        for _, score in moves():
            best = max(best, score)
            if best >= gamma:
                break
        return best

    tree, lower, upper = lists(random.Random(seed), 4, 9), -99, 99
    while lower < upper:
        gamma = (lower + upper + 1) // 2
        score = bound(tree, gamma)
        lower, upper = (score, upper) if score >= gamma else (lower, score)
    return lower


@program
def a_lazy_generator_with_a_window(seed):
    def search(node, alpha, beta):
        if isinstance(node, int):
            return node
        for score in (-search(child, -beta, -alpha) for child in node):
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return alpha

    return search(lists(random.Random(seed), 4, 9), -math.inf, math.inf)


@program
def two_searches_compared(seed):
    def minimax(node):
        return node if isinstance(node, int) else max(-minimax(child) for child in node)

    for count in range(3):
        tree = lists(random.Random(seed + count), 3, 9)
        assert minimax(tree) == minimax(list(tree))


@program
def out_of_time(seed):
    class TimeUp(Exception):
        pass

    left = [40 + 30 * seed]

    def negamax(board, depth, alpha, beta):
        left[0] -= 1
        if left[0] < 0:
            raise TimeUp
        if depth == 0 or board.is_game_over():
            return for_mover(board)
        for move in board.legal_moves:
            board.push(move)
            score = -negamax(board, depth - 1, -beta, -alpha)
            board.pop()
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return alpha

    def root(board, depth):
        scores = {}
        for move in board.legal_moves:
            board.push(move)
            scores[move] = -negamax(board, depth - 1, -math.inf, math.inf)
            board.pop()
        return max(scores, key=scores.get)

    choice = None
    try:
        for depth in range(1, 9):
            choice = root(chess.Board(FENS[seed % 6]), depth)
    except TimeUp:
        pass
    return choice


@program
def out_of_nodes(seed):
    count = [0]

    def negamax(board, depth, alpha, beta):
        count[0] += 1
        if depth == 0 or board.is_game_over():
            return for_mover(board)
        best = -math.inf
        for move in board.legal_moves:
            board.push(move)
            score = -negamax(board, depth - 1, -beta, -alpha)
            board.pop()
            if count[0] > 30 + 20 * seed:
                return 0
            best = max(best, score)
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    return [negamax(chess.Board(FENS[seed % 6]), depth, -math.inf, math.inf) for depth in (1, 2, 3)]


BOARD = chess.Board()


@program
def a_global_board_and_a_game(seed):
    def alphabeta(alpha, beta, depthleft):
        if depthleft == 0 or BOARD.is_game_over():
            return for_mover(BOARD)
        bestscore = -999999
        for move in BOARD.legal_moves:
            BOARD.push(move)
            score = -alphabeta(-beta, -alpha, depthleft - 1)
            BOARD.pop()
            if score >= beta:
                return score
            bestscore, alpha = max(bestscore, score), max(alpha, score)
        return bestscore

    def selectmove(depth):
        best, value, alpha, beta = chess.Move.null(), -9999999, -1000000, 1000000
        for move in BOARD.legal_moves:
            BOARD.push(move)
            score = -alphabeta(-beta, -alpha, depth - 1)
            if score > value:
                value, best = score, move
            alpha = max(alpha, score)
            BOARD.pop()
        return best

    BOARD.set_fen(FENS[seed % 6])
    for _ in range(2):
        if not BOARD.is_game_over():
            BOARD.push(selectmove(2))


@program
def the_opponents_least(seed):
    def negamax(board, depth):
        if depth == 0 or board.is_game_over():
            return for_mover(board)
        return max(-after(board, move, depth) for move in list(board.legal_moves))

    def after(board, move, depth):
        board.push(move)
        score = negamax(board, depth - 1)
        board.pop()
        return score

    board = chess.Board(FENS[seed % 6])
    return min(list(board.legal_moves), key=lambda move: after(board, move, 1 + seed % 2))


@program
def for_the_roots_colour(seed):
    def minimax(board, depth, alpha, beta, maximizing_player):
        if depth == 0 or board.is_game_over():
            return for_white(board) * (1 if maximizing_player == chess.WHITE else -1)
        is_mine = board.turn == maximizing_player
        best = -math.inf if is_mine else math.inf
        for move in board.pseudo_legal_moves:
            if not board.is_legal(move):
                continue
            board.push(move)
            score = minimax(board, depth - 1, alpha, beta, maximizing_player)
            board.pop()
            if is_mine:
                best, alpha = max(best, score), max(alpha, score)
            else:
                best, beta = min(best, score), min(beta, score)
            if alpha >= beta:
                break
        return best

    board = chess.Board(FENS[seed % 6])
    return minimax(board, 2, -math.inf, math.inf, board.turn)


@program
def two_sided_quiescence_by_mobility(seed):
    def quiet(board, alpha, beta):
        best = board.legal_moves.count() * (1 if board.turn else -1)
        for move in [None, *board.generate_legal_captures()]:
            if move:
                board.push(move)
                score = quiet(board, alpha, beta)
                board.pop()
                best = max(best, score) if board.turn else min(best, score)
            alpha, beta = (max(alpha, best), beta) if board.turn else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best

    def search(board, depth, alpha, beta):
        if depth == 0 or board.is_game_over():
            return quiet(board, alpha, beta)
        scores = []
        for move in board.legal_moves:
            board.push(move)
            scores.append(search(board, depth - 1, alpha, beta))
            board.pop()
            if board.turn:
                alpha = max(alpha, scores[-1])
            else:
                beta = min(beta, scores[-1])
            if alpha >= beta:
                break
        return max(scores) if board.turn else min(scores)

    return search(chess.Board(FENS[seed % 6]), 2, -math.inf, math.inf)


@program
def a_table_probed_by_a_helper(seed):
    table = {}

    def probe(key, depth, alpha, beta):
        if key in table:
            deep, score, bound = table[key]
            if deep >= depth and (bound == 0 or (score >= beta if bound > 0 else score <= alpha)):
                return score
        return None

    def search(board, depth, alpha, beta):
        known = probe(board.epd(), depth, alpha, beta)
        if known is not None:
            return known
        if depth <= 0 or board.is_game_over():
            return for_mover(board)
        if depth > 2:
            search(board, depth - 2, alpha, beta)
        bound = -1
        for move in board.legal_moves:
            if move.promotion not in (None, chess.QUEEN):
                continue
            board.push(move)
            score = -search(board, depth - 1, -beta, -alpha)
            board.pop()
            if score >= beta:
                table[board.epd()] = depth, beta, 1
                return beta
            if score > alpha:
                alpha, bound = score, 0
        table[board.epd()] = depth, alpha, bound
        return alpha

    board = chess.Board(FENS[4 + seed % 2])
    return [search(board, depth, -math.inf, math.inf) for depth in (1, 2, 3, 2)]


@program
def leaves_scored_in_the_loop(seed):
    def search(board, depth, alpha, beta):
        best = -math.inf
        for move in board.legal_moves:
            board.push(move)
            if depth == 1 or board.is_game_over():
                score = -for_mover(board)
            else:
                score = -search(board, depth - 1, -beta, -max(alpha, best))
            board.pop()
            best = max(best, score)
            if best >= beta:
                break
        return best

    return search(chess.Board(FENS[seed % 6]), 2 + seed % 2, -math.inf, math.inf)
