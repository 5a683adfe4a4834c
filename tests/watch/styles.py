"""Right searches in many styles. Each takes a position and a depth.

`NODES` take a `course.GameNode`, `LISTS` nested lists, `BOARDS` a `chess.Board`, and `GAMES` a
state of the take-away game below. Those in `CHOOSERS` return a move, and the rest a score. Those in
`GAMBLERS` are inexact on purpose.
"""

import functools
import math
import random
from collections import namedtuple
from math import inf

import chess

NODES, LISTS, BOARDS, GAMES, CHOOSERS, GAMBLERS = [], [], [], [], [], []
MATE = 99999
VALUES = {chess.PAWN: 100, chess.KNIGHT: 320, chess.BISHOP: 330, chess.ROOK: 500, chess.QUEEN: 900}
Found = namedtuple("Found", "move score")


def style(*tables):
    def add(function):
        for table in tables:
            table.append(function)
        return function

    return add


# On a course's tree.


@style(NODES)
def soft_negamax(root, depth):
    def negamax(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        best = -math.inf
        for child in node.children:
            score = -negamax(child, depth - 1, -beta, -alpha)
            if score > best:
                best = score
            if best > alpha:
                alpha = best
            if alpha >= beta:
                break
        return best

    return negamax(root, depth, -math.inf, math.inf)


@style(NODES)
def two_loops(root, depth):
    def minimax(node, depth, alpha, beta, maximizing_player):
        if depth == 0 or not node.children:
            return node.score()
        if maximizing_player:
            max_eval = float("-inf")
            for child in node.children:
                value = minimax(child, depth - 1, alpha, beta, False)
                max_eval = max(max_eval, value)
                alpha = max(alpha, value)
                if beta <= alpha:
                    break
            return max_eval
        min_eval = float("inf")
        for child in node.children:
            value = minimax(child, depth - 1, alpha, beta, True)
            min_eval = min(min_eval, value)
            beta = min(beta, value)
            if beta <= alpha:
                break
        return min_eval

    return minimax(root, depth, float("-inf"), float("inf"), True)


@style(NODES)
def two_functions_fail_hard(root, depth):
    def alpha_beta_max(node, alpha, beta, depth_left):
        if depth_left == 0 or not node.children:
            return node.score()
        for child in node.children:
            score = alpha_beta_min(child, alpha, beta, depth_left - 1)
            if score >= beta:
                return beta
            if score > alpha:
                alpha = score
        return alpha

    def alpha_beta_min(node, alpha, beta, depth_left):
        if depth_left == 0 or not node.children:
            return node.score()
        for child in node.children:
            score = alpha_beta_max(child, alpha, beta, depth_left - 1)
            if score <= alpha:
                return alpha
            if score < beta:
                beta = score
        return beta

    return alpha_beta_max(root, -1000, 1000, depth)


@style(NODES)
def method_with_keywords(root, depth):
    class Agent:
        def search(self, node, *, depth, alpha=-inf, beta=inf):
            if depth <= 0 or len(node.children) == 0:
                return Found(None, node.evaluate())
            best = Found(None, -inf)
            for index, child in enumerate(node.children):
                score = -self.search(child, beta=-alpha, alpha=-beta, depth=depth - 1).score
                if score > best.score:
                    best = Found(index, score)
                alpha = max(alpha, score)
                if alpha >= beta:
                    return best
            return best

    return Agent().search(root, depth=depth).score


@style(NODES)
def principal_variation(root, depth):
    def pvs(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        for index, child in enumerate(node.children):
            if index == 0:
                score = -pvs(child, depth - 1, -beta, -alpha)
            else:
                score = -pvs(child, depth - 1, -alpha - 1, -alpha)
                if alpha < score < beta:
                    score = -pvs(child, depth - 1, -beta, -score)
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return alpha

    return pvs(root, depth, -inf, inf)


@style(NODES)
def first_child_apart(root, depth):
    def scout(node, depth, a, b):
        if depth == 0 or not node.children:
            return node.evaluate()
        best = -scout(node.children[0], depth - 1, -b, -a)
        for child in node.children[1:]:
            if best >= b:
                break
            a = max(a, best)
            score = -scout(child, depth - 1, -a - 1, -a)
            if a < score < b:
                score = -scout(child, depth - 1, -b, -a)
            best = max(best, score)
        return best

    return scout(root, depth, -9999, 9999)


@style(NODES)
def mtdf_with_deepening(root, depth):
    table = {}

    def probe(node, depth, alpha, beta):
        low, high = table.get((node.path, depth), (-inf, inf))
        if low >= beta:
            return low
        if high <= alpha:
            return high
        if depth == 0 or not node.children:
            return node.evaluate()
        best = -inf
        for child in node.children:
            best = max(best, -probe(child, depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        table[node.path, depth] = (best, high) if best >= beta else (low, best)
        return best

    guess = 0
    for limit in range(1, depth + 1):
        lower, upper = -inf, inf
        while lower < upper:
            edge = max(guess, lower + 1)
            guess = probe(root, limit, edge - 1, edge)
            lower, upper = (lower, guess) if guess < edge else (guess, upper)
    return guess


@style(NODES, CHOOSERS)
def root_loop(root, depth):
    def negamax(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        for child in node.children:
            alpha = max(alpha, -negamax(child, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def best_move(node, depth):
        best, choice = -inf, None
        for child in node.children:
            score = -negamax(child, depth - 1, -inf, -best)
            if score > best:
                best, choice = score, child
        return choice

    return best_move(root, depth)


@style(NODES, CHOOSERS)
def root_by_key(root, depth):
    def value(node, depth):
        if depth == 0 or not node.children:
            return node.score()
        scores = [value(child, depth - 1) for child in node.children]
        return max(scores) if node.is_max else min(scores)

    return max(root.children, key=lambda child: value(child, depth - 1))


@style(NODES)
def lambda_negamax(root, depth):
    go = lambda n, d: max(-go(c, d - 1) for c in n.children) if d and n.children else n.evaluate()  # noqa: E731
    return go(root, depth)


@style(NODES)
def helper_for_each_move(root, depth):
    def attempt(child, depth, alpha, beta):
        return -search(child, depth - 1, -beta, -alpha)

    def search(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        for child in reversed(node.children):
            score = attempt(child, depth, alpha, beta)
            if score >= beta:
                return score
            alpha = max(alpha, score)
        return alpha

    return search(root, depth, -inf, inf)


@style(NODES)
def decorated_with_a_line(root, depth):
    def counted(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            return function(*args, **kwargs)

        return wrapper

    @counted
    def search(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return [], node.evaluate()
        line = []
        for child in node.children:
            rest, score = search(child, depth - 1, -beta, -alpha)
            score = -score
            if score > alpha:
                alpha, line = score, [child, *rest]
                if alpha >= beta:
                    break
        return line, alpha

    return search(root, depth, -inf, inf)[1]


@style(NODES)
def odd_names(root, depth):
    def go(at, togo, floor, ceiling):
        if togo == 0 or not at.children:
            return at.evaluate()
        for each in at.children:
            floor = max(floor, -go(each, togo - 1, -ceiling, -floor))
            if floor >= ceiling:
                break
        return floor

    return go(root, depth, -inf, inf)


@style(NODES)
def for_the_last_mover(root, depth):
    def search(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return -node.evaluate()
        for child in node.children:
            alpha = max(alpha, search(child, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return -alpha

    return -search(root, depth, -inf, inf)


@style(NODES)
def window_turned_on_entry(root, depth):
    def search(node, depth, alpha, beta):
        alpha, beta = -beta, -alpha
        if depth == 0 or not node.children:
            return node.evaluate()
        index = 0
        while index < len(node.children):
            alpha = max(alpha, -search(node.children[index], depth - 1, alpha, beta))
            if alpha >= beta:
                break
            index += 1
        return alpha

    return search(root, depth, -inf, inf)


@style(NODES)
def aspiration(root, depth):
    def search(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        scores = []
        for child in node.children:
            scores.append(-search(child, depth - 1, -beta, -alpha))
            alpha = max(alpha, scores[-1])
            if alpha > beta:
                break
        return max(scores)

    score = 0
    for limit in range(1, depth + 1):
        low, high = score - 2, score + 2
        score = search(root, limit, low, high)
        if score <= low or score >= high:
            score = search(root, limit, -inf, inf)
    return score


@style(NODES)
def negated_last(root, depth):
    def search(node, depth):
        if depth == 0 or not node.children:
            return node.evaluate()
        return -min(search(child, depth - 1) for child in node.children)

    def at_the_root(node, depth):
        return -min(search(child, depth - 1) for child in node.children)

    return at_the_root(root, depth)


@style(NODES, GAMBLERS)
def beam_and_discount(root, depth):
    def search(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        best = -inf
        for child in sorted(node.children, key=lambda child: child.evaluate())[:2]:
            best = max(best, -0.9 * search(child, depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    return search(root, depth, -inf, inf)


@style(NODES, GAMBLERS)
def late_moves_and_futility(root, depth):
    def search(node, depth, alpha, beta):
        if depth <= 0 or not node.children:
            return node.evaluate()
        if depth == 1 and node.evaluate() - 3 >= beta:
            return node.evaluate()
        best = -inf
        for index, child in enumerate(node.children):
            if index and depth == 1 and node.evaluate() + 2 <= alpha:
                continue
            if index >= 2 and depth == 2:
                break
            score = -search(child, depth - 1 - (index > 0), -beta, -alpha)
            if index and score > alpha:
                score = -search(child, depth - 1, -beta, -alpha)
            best = max(best, score)
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    return search(root, depth, -inf, inf)


@style(NODES, GAMBLERS, CHOOSERS)
def with_a_little_noise(root, depth):
    def search(node, depth):
        if depth == 0 or not node.children:
            return node.evaluate()
        return max([-search(child, depth - 1) for child in node.children])

    noise = random.Random(depth)
    return max(root.children, key=lambda child: noise.random() * 5 - search(child, depth - 1))


# On nested lists.


@style(LISTS)
def lists_with_a_flag(tree, depth):
    def alphabeta(tree, is_max, alpha=-inf, beta=inf):
        if not isinstance(tree, list):
            return tree
        best = -inf if is_max else inf
        for branch in tree:
            value = alphabeta(branch, not is_max, alpha, beta)
            if is_max:
                best = max(best, value)
                alpha = max(alpha, best)
            else:
                best = min(best, value)
                beta = min(beta, best)
            if alpha >= beta:
                break
        return best

    return alphabeta(tree, True)


@style(LISTS)
def lists_with_a_colour(tree, depth):
    def negamax(node, alpha, beta, color):
        if isinstance(node, int):
            return color * node
        value = -inf
        for child in node:
            value = max(value, -negamax(child, -beta, -alpha, -color))
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return value

    return negamax(tree, -inf, inf, 1)


@style(LISTS)
def lists_in_two_lines(tree, depth):
    def max_value(node):
        return node if isinstance(node, int) else max(map(min_value, node))

    def min_value(node):
        return node if isinstance(node, int) else min(max_value(child) for child in node)

    return max_value(tree)


@style(LISTS, GAMBLERS)
def expectimax(tree, depth):
    def value(node, level):
        if isinstance(node, int):
            return node
        scores = [value(child, level + 1) for child in node]
        if level % 3 == 1:
            return sum(scores) / len(scores)
        return max(scores) if level % 3 == 0 else min(scores)

    return value(tree, 0)


# On a chess board.


def for_white(board):
    if board.is_checkmate():
        return -MATE if board.turn else MATE
    if board.is_game_over():
        return 0
    pieces = board.piece_map().values()
    return sum(VALUES.get(each.piece_type, 0) * (1 if each.color else -1) for each in pieces)


def for_mover(board):
    return for_white(board) if board.turn else -for_white(board)


def ordered(board):
    return sorted(board.legal_moves, key=board.is_capture, reverse=True)


@style(BOARDS)
def board_negamax(board, depth):
    def negamax(board, depth, alpha, beta):
        if depth == 0 or board.is_game_over():
            return for_white(board) * (1 if board.turn else -1)
        best = -inf
        for move in ordered(board):
            board.push(move)
            score = -negamax(board, depth - 1, -beta, -alpha)
            board.pop()
            best = max(best, score)
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return best

    return negamax(board, depth, -inf, inf)


@style(BOARDS, CHOOSERS)
def board_two_sided(board, depth):
    def minimax(board, depth, alpha, beta, maximizing):
        if depth == 0 or board.is_game_over():
            return None, for_white(board)
        best_move = None
        if maximizing:
            best = -inf
            for move in board.legal_moves:
                board.push(move)
                score = minimax(board, depth - 1, alpha, beta, False)[1]
                board.pop()
                if score > best:
                    best, best_move = score, move
                alpha = max(alpha, score)
                if beta <= alpha:
                    break
            return best_move, best
        best = inf
        for move in board.legal_moves:
            board.push(move)
            score = minimax(board, depth - 1, alpha, beta, True)[1]
            board.pop()
            if score < best:
                best, best_move = score, move
            beta = min(beta, score)
            if beta <= alpha:
                break
        return best_move, best

    return minimax(board, depth, -inf, inf, board.turn)[0]


@style(BOARDS, CHOOSERS)
def engine_class(board, depth):
    class Engine:
        def __init__(self, board):
            self.board = board

        def choose(self, limit):
            for depth in range(1, limit + 1):
                best, choice = -inf, None
                for move in self.board.legal_moves:
                    self.board.push(move)
                    score = -self.search(depth - 1, -inf, -best)
                    self.board.pop()
                    if score > best:
                        best, choice = score, move
            return choice

        def search(self, depth, alpha, beta):
            if depth == 0 or self.board.is_game_over():
                return for_mover(self.board)
            for move in self.board.legal_moves:
                self.board.push(move)
                try:
                    score = -self.search(depth - 1, -beta, -alpha)
                finally:
                    self.board.pop()
                if score >= beta:
                    return beta
                alpha = max(alpha, score)
            return alpha

    return Engine(board).choose(depth)


@style(BOARDS)
def copies_without_history(board, depth):
    def search(board, depth, alpha, beta):
        if depth == 0 or board.is_game_over():
            return for_mover(board)
        for move in board.legal_moves:
            after = board.copy(stack=False)
            after.push(move)
            alpha = max(alpha, -search(chess.Board(after.fen()), depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    return search(board, depth, -inf, inf)


@style(BOARDS)
def callee_makes_the_move(board, depth):
    def search(board, move, depth, alpha, beta):
        board.push(move)
        best = -inf
        if depth == 0 or board.is_game_over():
            best = for_mover(board)
        else:
            for reply in list(board.legal_moves):
                best = max(best, -search(board, reply, depth - 1, -beta, -max(alpha, best)))
                if best >= beta:
                    break
        board.pop()
        return best

    return max(-search(board, move, depth - 1, -inf, inf) for move in list(board.legal_moves))


@style(BOARDS)
def hard_quiescence(board, depth):
    def quiesce(board, alpha, beta):
        stand_pat = for_mover(board)
        if stand_pat >= beta:
            return beta
        if alpha < stand_pat:
            alpha = stand_pat
        for move in board.legal_moves:
            if board.is_capture(move):
                board.push(move)
                score = -quiesce(board, -beta, -alpha)
                board.pop()
                if score >= beta:
                    return beta
                if score > alpha:
                    alpha = score
        return alpha

    def alphabeta(board, alpha, beta, depth):
        if depth == 0 or board.is_game_over():
            return quiesce(board, alpha, beta)
        best = -inf
        for move in board.legal_moves:
            board.push(move)
            score = -alphabeta(board, -beta, -alpha, depth - 1)
            board.pop()
            if score >= beta:
                return score
            best = max(best, score)
            alpha = max(alpha, score)
        return best

    return alphabeta(board, -inf, inf, depth)


@style(BOARDS)
def with_a_table(board, depth):
    table = {}

    def negamax(board, depth, alpha, beta):
        original = alpha
        key = board.epd()
        entry = table.get(key)
        if entry is not None and entry["depth"] >= depth:
            if entry["flag"] == "exact":
                return entry["value"]
            if entry["flag"] == "lower":
                alpha = max(alpha, entry["value"])
            else:
                beta = min(beta, entry["value"])
            if alpha >= beta:
                return entry["value"]
        if depth == 0 or board.is_game_over():
            return for_mover(board)
        value = -inf
        for move in board.legal_moves:
            board.push(move)
            value = max(value, -negamax(board, depth - 1, -beta, -alpha))
            board.pop()
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        flag = "upper" if value <= original else "lower" if value >= beta else "exact"
        table[key] = {"depth": depth, "flag": flag, "value": value}
        return value

    negamax(board, depth, -50, 50)
    return negamax(board, depth, -inf, inf)


@style(BOARDS, GAMBLERS)
def everything_at_once(board, depth):
    def search(board, depth, ply, alpha, beta, may_pass=True):
        alpha, beta = max(alpha, -MATE + ply), min(beta, MATE - ply - 1)
        if alpha >= beta:
            return alpha
        if board.is_game_over():
            return -MATE + ply if board.is_checkmate() else 0
        depth += board.is_check() and ply < 3
        best = -inf
        if depth <= 0:
            best = for_mover(board)
            if best >= beta:
                return best
            alpha = max(alpha, best)
        elif may_pass and ply and not board.is_check():
            board.push(chess.Move.null())
            score = -search(board, depth - 2, ply + 1, -beta, -beta + 1, False)
            board.pop()
            if score >= beta:
                return score
        for move in ordered(board):
            if depth <= 0 and (not board.is_capture(move) or best + 600 < alpha):
                continue
            board.push(move)
            score = -search(board, depth - 1, ply + 1, -beta, -alpha)
            board.pop()
            best = max(best, score)
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    return search(board, depth, 0, -inf, inf)


# In a game that `watch` knows nothing of. A state is the numbers taken so far.


def actions(state):
    return [] if sum(state) % 11 == 10 else [n for n in (1, 2, 3) if (n + sum(state)) % 5]


def for_first(state):
    return (sum(n * 7**k for k, n in enumerate(state)) * 37) % 19 - 9


@style(GAMES)
def textbook(start, depth):
    def max_value(state, alpha, beta, depth):
        if depth == 0 or not actions(state):
            return for_first(state)
        v = -inf
        for action in actions(state):
            v = max(v, min_value((*state, action), alpha, beta, depth - 1))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(state, alpha, beta, depth):
        if depth == 0 or not actions(state):
            return for_first(state)
        v = inf
        for action in actions(state):
            v = min(v, max_value((*state, action), alpha, beta, depth - 1))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    return max_value(start, -inf, inf, depth)


@style(GAMES)
def in_place_with_a_dictionary(start, depth):
    def minimax(board, depth, alpha, beta, maximizing):
        if depth == 0 or not actions(board):
            return {"move": None, "score": for_first(board)}
        if maximizing:
            best = {"move": None, "score": -inf}
            for move in actions(board):
                board.append(move)
                found = minimax(board, depth - 1, alpha, beta, False)
                board.pop()
                if found["score"] > best["score"]:
                    best = {"move": move, "score": found["score"]}
                alpha = max(alpha, best["score"])
                if alpha >= beta:
                    break
            return best
        best = {"move": None, "score": inf}
        for move in actions(board):
            board.append(move)
            found = minimax(board, depth - 1, alpha, beta, True)
            board.pop()
            if found["score"] < best["score"]:
                best = {"move": move, "score": found["score"]}
            beta = min(beta, best["score"])
            if alpha >= beta:
                break
        return best

    return minimax(list(start), depth, -inf, inf, True)["score"]


@style(GAMES)
def move_and_score_both_numbers(start, depth):
    def negamax(state, depth, alpha, beta):
        if depth == 0 or not actions(state):
            return -1, for_first(state) * (-1) ** (len(state) - len(start))
        best, choice = -inf, -1
        for move in actions(state):
            score = -negamax((*state, move), depth - 1, -beta, -alpha)[1]
            if score > best:
                best, choice = score, move
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return choice, best

    return negamax(start, depth, -inf, inf)[1]


@style(GAMES)
def remembered(start, depth):
    @functools.lru_cache(maxsize=None)  # noqa: UP033
    def minimax(total, depth, maximizing):
        if depth == 0:
            return for_first((total,))
        scores = (minimax(total + take, depth - 1, not maximizing) for take in (1, 2, 3))
        return max(scores) if maximizing else min(scores)

    return minimax(sum(start), depth, True)


@style(GAMES)
def leaves_in_a_row(start, depth):
    values = [for_first((*start, n)) for n in range(2**depth)]

    def minimax(level, index, is_max, alpha, beta):
        if level == depth:
            return values[index]
        if is_max:
            best = -1000
            for i in range(2):
                best = max(best, minimax(level + 1, index * 2 + i, False, alpha, beta))
                alpha = max(alpha, best)
                if beta <= alpha:
                    break
        else:
            best = 1000
            for i in range(2):
                best = min(best, minimax(level + 1, index * 2 + i, True, alpha, beta))
                beta = min(beta, best)
                if beta <= alpha:
                    break
        return best

    return minimax(0, 0, True, -1000, 1000)


@style(GAMES)
def ordered_by_a_shallow_search(start, depth):
    def negamax(state, depth, alpha, beta):
        if depth == 0 or not actions(state):
            return for_first(state) * (-1) ** (len(state) - len(start))
        after = [(*state, move) for move in actions(state)]
        for child in sorted(after, key=lambda child: negamax(child, 0, -inf, inf)):
            alpha = max(alpha, -negamax(child, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    return negamax(start, depth, -inf, inf)


@style(GAMES, GAMBLERS)
def moving_twice(start, depth):
    def negamax(state, player, depth, alpha, beta):
        if depth == 0 or not actions(state):
            return player * for_first(state)
        best = -inf
        for move in actions(state):
            if move == 2:
                score = negamax((*state, move), player, depth - 1, alpha, beta)
            else:
                score = -negamax((*state, move), -player, depth - 1, -beta, -alpha)
            best = max(best, score)
            alpha = max(alpha, best)
            if alpha >= beta or best == 9:
                break
        return best

    return negamax(start, 1, depth, -inf, inf)


@style(GAMES, GAMBLERS)
def one_against_two(start, depth):
    def value(state, agent, depth, alpha, beta):
        if depth == 0 or not actions(state):
            return for_first(state)
        return (min_value if agent else max_value)(state, agent, depth, alpha, beta)

    def max_value(state, agent, depth, alpha, beta):
        v = -inf
        for action in actions(state):
            v = max(v, value((*state, action), 1, depth, alpha, beta))
            if v > beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(state, agent, depth, alpha, beta):
        v = inf
        for action in actions(state):
            v = min(v, value((*state, action), (agent + 1) % 3, depth - (agent == 2), alpha, beta))
            if v < alpha:
                return v
            beta = min(beta, v)
        return v

    return value(start, 0, min(depth, 2), -inf, inf)
