"""Right searches as students and blogs write them.

Each takes a position and a depth. It returns the value for the side to move or, if its name ends
in `_move`, the move that it chooses. The start of its name says what it walks.
"""

import copy
import math
import sys
from functools import cache
from math import inf

import chess

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
PRICES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}


def winner(cells):
    for a, b, c in LINES:
        if cells[a] != " " and cells[a] == cells[b] == cells[c]:
            return cells[a]
    return None


def evaluate_board(board):
    total = 0
    for piece in board.piece_map().values():
        price = PRICES[piece.symbol().lower()]
        total += price if piece.color == chess.WHITE else -price
    return total


def tree_wikipedia(root, depth):
    def alphabeta(node, depth, alpha, beta, maximizingPlayer):
        if depth == 0 or len(node.children) == 0:
            return node.score()
        if maximizingPlayer:
            maxEval = float("-inf")
            for child in node.children:
                ev = alphabeta(child, depth - 1, alpha, beta, False)
                maxEval = max(maxEval, ev)
                alpha = max(alpha, ev)
                if beta <= alpha:
                    break
            return maxEval
        else:
            minEval = float("inf")
            for child in node.children:
                ev = alphabeta(child, depth - 1, alpha, beta, True)
                minEval = min(minEval, ev)
                beta = min(beta, ev)
                if beta <= alpha:
                    break
            return minEval

    return alphabeta(root, depth, -math.inf, math.inf, True)


def tree_by_index(root, depth):
    def nega(n, d, lo, hi):
        if d <= 0 or not n.children:
            return n.evaluate()
        best = -99999
        for i in range(len(n.children)):
            val = -1 * nega(n.children[i], d - 1, -hi, -lo)
            if val > best:
                best = val
            if best > lo:
                lo = best
            if lo >= hi:
                return best
        return best

    return nega(root, depth, -99999, 99999)


def tree_while_loop(root, depth):
    def ab(node, depth, alpha, beta):
        kids = list(node.children)
        if not kids or depth == 0:
            return node.evaluate()
        while kids and alpha < beta:
            score = -ab(kids.pop(), depth - 1, -beta, -alpha)
            alpha = max(alpha, score)
        return alpha

    return ab(root, depth, -inf, inf)


def tree_colour(root, depth):
    def negamax(node, depth, alpha, beta, color):
        if depth == 0 or not node.children:
            return color * node.score()
        value = -inf
        for child in node.children:
            value = max(value, -negamax(child, depth - 1, -beta, -alpha, -color))
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return value

    return negamax(root, depth, -inf, inf, 1)


def tree_scout(root, depth):
    def pvs(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        for i, child in enumerate(node.children):
            if i == 0:
                score = -pvs(child, depth - 1, -beta, -alpha)
            else:
                score = -pvs(child, depth - 1, -alpha - 1, -alpha)
                if alpha < score < beta:
                    score = -pvs(child, depth - 1, -beta, -score)
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return alpha

    return pvs(root, depth, -1000, 1000)


def tree_class_move(root, depth):
    class AlphaBeta:
        def __init__(self, limit):
            self.limit = limit
            self.visited = 0

        def choose(self, node):
            best_val, best = -inf, None
            for i, state in enumerate(node.children):
                value = self.min_value(state, best_val, inf, 1)
                if value > best_val:
                    best_val, best = value, i
            return best

        def max_value(self, node, alpha, beta, ply):
            self.visited += 1
            if ply >= self.limit or not node.children:
                return node.score()
            value = -inf
            for state in node.children:
                value = max(value, self.min_value(state, alpha, beta, ply + 1))
                if value >= beta:
                    return value
                alpha = max(alpha, value)
            return value

        def min_value(self, node, alpha, beta, ply):
            self.visited += 1
            if ply >= self.limit or not node.children:
                return node.score()
            value = inf
            for state in node.children:
                value = min(value, self.max_value(state, alpha, beta, ply + 1))
                if value <= alpha:
                    return value
                beta = min(beta, value)
            return value

    return AlphaBeta(depth).choose(root)


def tree_scores_in_a_list(root, depth):
    def minimax(node, depth):
        if depth == 0 or not node.children:
            return node.score()
        scores = []
        for child in node.children:
            scores.append(minimax(child, depth - 1))
        return max(scores) if node.is_max else min(scores)

    return minimax(root, depth)


def tree_with_a_line(root, depth):
    def search(node, depth, alpha=-inf, beta=inf):
        if depth == 0 or not node.children:
            return [], node.evaluate()
        line = []
        for i, child in enumerate(node.children):
            rest, score = search(child, depth - 1, -beta, -alpha)
            score = -score
            if score >= beta:
                return [], beta
            if score > alpha:
                alpha = score
                line = [i, *rest]
        return line, alpha

    return search(root, depth)[1]


def tree_aspiration(root, depth):
    def search(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        best = -inf
        for child in node.children:
            best = max(best, -search(child, depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    guess = 0
    for d in range(1, depth + 1):
        score = search(root, d, guess - 2, guess + 2)
        if score <= guess - 2 or score >= guess + 2:
            score = search(root, d, -inf, inf)
        guess = score
    return guess


def lists_two_functions(tree, depth):
    def maxi(t, a, b):
        if isinstance(t, int):
            return t
        for sub in t:
            a = max(a, mini(sub, a, b))
            if a >= b:
                return b
        return a

    def mini(t, a, b):
        if isinstance(t, int):
            return t
        for sub in t:
            b = min(b, maxi(sub, a, b))
            if b <= a:
                return a
        return b

    return maxi(tree, -sys.maxsize, sys.maxsize)


def lists_parity(tree, depth):
    def children(branch, depth, alpha, beta):
        if type(branch) is not list:
            return branch
        best = None
        for child in branch:
            value = children(child, depth + 1, alpha, beta)
            if depth % 2 == 0:
                if best is None or value > best:
                    best = value
                alpha = max(alpha, best)
            else:
                if best is None or value < best:
                    best = value
                beta = min(beta, best)
            if alpha >= beta:
                break
        return best

    return children(tree, 0, -100, 100)


def lists_leaves_in_the_loop(tree, depth):
    def solve(node, is_max, alpha, beta):
        best = -inf if is_max else inf
        for child in node:
            value = solve(child, not is_max, alpha, beta) if isinstance(child, list) else child
            if is_max:
                best = max(best, value)
                alpha = max(alpha, best)
            else:
                best = min(best, value)
                beta = min(beta, best)
            if beta <= alpha:
                break
        return best

    return solve(tree, True, -inf, inf)


def lists_picker(tree, depth):
    def minimax(node, maximizing=True):
        if not isinstance(node, list):
            return node
        pick = max if maximizing else min
        return pick([minimax(child, not maximizing) for child in node])

    return minimax(tree)


def flat_array(values, depth):
    def minimax(depth, nodeIndex, maximizingPlayer, values, alpha, beta):
        if depth == 3:
            return values[nodeIndex]
        if maximizingPlayer:
            best = -1000
            for i in range(0, 2):
                val = minimax(depth + 1, nodeIndex * 2 + i, False, values, alpha, beta)
                best = max(best, val)
                alpha = max(alpha, best)
                if beta <= alpha:
                    break
            return best
        best = 1000
        for i in range(0, 2):
            val = minimax(depth + 1, nodeIndex * 2 + i, True, values, alpha, beta)
            best = min(best, val)
            beta = min(beta, best)
            if beta <= alpha:
                break
        return best

    return minimax(0, 0, True, values, -1000, 1000)


def cells_blog_move(board, depth):
    def minimax(board, depth, is_maximizing):
        if winner(board) == "X":
            return 10 - depth
        if winner(board) == "O":
            return depth - 10
        if " " not in board:
            return 0
        if is_maximizing:
            best_score = -800
            for key in range(9):
                if board[key] == " ":
                    board[key] = "X"
                    score = minimax(board, depth + 1, False)
                    board[key] = " "
                    best_score = max(score, best_score)
            return best_score
        best_score = 800
        for key in range(9):
            if board[key] == " ":
                board[key] = "O"
                score = minimax(board, depth + 1, True)
                board[key] = " "  # O's move
                best_score = min(score, best_score)
        return best_score

    top, best_move = -800, None
    for key in range(9):
        if board[key] == " ":
            board[key] = "X"
            score = minimax(board, 0, False)
            board[key] = " "
            if score > top:
                top, best_move = score, key
    return best_move


def cells_dictionary(board, depth):
    def minimax(state, player):
        other = "O" if player == "X" else "X"
        if winner(state):
            return {"position": None, "score": 1 if winner(state) == "X" else -1}
        if " " not in state:
            return {"position": None, "score": 0}
        best = {"position": None, "score": -inf if player == "X" else inf}
        for possible_move in [i for i, spot in enumerate(state) if spot == " "]:
            state[possible_move] = player
            sim = minimax(state, other)
            state[possible_move] = " "
            sim["position"] = possible_move
            if player == "X":
                if sim["score"] > best["score"]:
                    best = sim
            elif sim["score"] < best["score"]:
                best = sim
        return best

    return minimax(board, "X")["score"]


def cells_grid_class(cells, depth):
    class Game:
        def __init__(self):
            self.current_state = [cells[0:3], cells[3:6], cells[6:9]]

        def is_end(self):
            flat = [cell for row in self.current_state for cell in row]
            return winner(flat) or (None if " " in flat else ".")

        def max_alpha_beta(self, alpha, beta):
            maxv, px, py = -2, None, None
            result = self.is_end()
            if result:
                return {"X": 1, "O": -1, ".": 0}[result], 0, 0
            for i in range(3):
                for j in range(3):
                    if self.current_state[i][j] == " ":
                        self.current_state[i][j] = "X"
                        m, _, _ = self.min_alpha_beta(alpha, beta)
                        if m > maxv:
                            maxv, px, py = m, i, j
                        self.current_state[i][j] = " "
                        if maxv >= beta:
                            return maxv, px, py
                        if maxv > alpha:
                            alpha = maxv
            return maxv, px, py

        def min_alpha_beta(self, alpha, beta):
            minv, qx, qy = 2, None, None
            result = self.is_end()
            if result:
                return {"X": 1, "O": -1, ".": 0}[result], 0, 0
            for i in range(3):
                for j in range(3):
                    if self.current_state[i][j] == " ":
                        self.current_state[i][j] = "O"
                        m, _, _ = self.max_alpha_beta(alpha, beta)
                        if m < minv:
                            minv, qx, qy = m, i, j
                        self.current_state[i][j] = " "
                        if minv <= alpha:
                            return minv, qx, qy
                        if minv < beta:
                            beta = minv
            return minv, qx, qy

    return Game().max_alpha_beta(-2, 2)[0]


def cells_stop_at_a_win(board, depth):
    def negamax(board, player):
        if winner(board):
            return -1
        moves = [i for i in range(9) if board[i] == " "]
        if not moves:
            return 0
        best = -1
        for move in moves:
            after = copy.copy(board)
            after[move] = player
            best = max(best, -negamax(after, "O" if player == "X" else "X"))
            if best == 1:
                break
        return best

    return negamax(board, "X")


def cells_cached(board, depth):
    @cache
    def value(state, turn):
        if winner(state):
            return 1 if winner(state) == "X" else -1
        if " " not in state:
            return 0
        results = [
            value(state[:i] + turn + state[i + 1 :], "O" if turn == "X" else "X")
            for i in range(9)
            if state[i] == " "
        ]
        return max(results) if turn == "X" else min(results)

    return value("".join(board), "X")


def game_textbook_move(position, depth):
    game, state = position
    player = game.to_move(state)

    def max_value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, player), None
        v, move = -inf, None
        for a in game.actions(state):
            v2, _ = min_value(game.result(state, a), alpha, beta)
            if v2 > v:
                v, move = v2, a
                alpha = max(alpha, v)
            if v >= beta:
                return v, move
        return v, move

    def min_value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, player), None
        v, move = inf, None
        for a in game.actions(state):
            v2, _ = max_value(game.result(state, a), alpha, beta)
            if v2 < v:
                v, move = v2, a
                beta = min(beta, v)
            if v <= alpha:
                return v, move
        return v, move

    return max_value(state, -inf, inf)[1]


def game_table(position, depth):
    game, start = position
    table = {}

    def negamax(game, state, alpha, beta):
        alpha_orig = alpha
        if state in table:
            flag, value = table[state]
            if flag == "exact":
                return value
            if flag == "lower":
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                return value
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state))
        value = -inf
        for action in game.actions(state):
            value = max(value, -negamax(game, game.result(state, action), -beta, -alpha))
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        flag = "upper" if value <= alpha_orig else "lower" if value >= beta else "exact"
        table[state] = flag, value
        return value

    return negamax(game, start, -inf, inf)


def game_by_turn(position, depth):
    game, start = position
    me = game.to_move(start)

    def value(state):
        if game.is_terminal(state):
            return game.utility(state, me)
        values = [value(game.result(state, action)) for action in game.actions(state)]
        if game.to_move(state) == me:
            return max(values)
        return min(values)

    return value(start)


def chess_blog_move(board, depth):
    def minimax(depth, board, alpha, beta, is_maximizing):
        if depth == 0 or board.is_game_over():
            return evaluate_board(board)
        if is_maximizing:
            best_move = -9999
            for x in board.legal_moves:
                board.push(chess.Move.from_uci(str(x)))
                best_move = max(best_move, minimax(depth - 1, board, alpha, beta, False))
                board.pop()
                alpha = max(alpha, best_move)
                if beta <= alpha:
                    return best_move
            return best_move
        best_move = 9999
        for x in board.legal_moves:
            board.push(x)
            best_move = min(best_move, minimax(depth - 1, board, alpha, beta, True))
            board.pop()
            beta = min(beta, best_move)
            if beta <= alpha:
                return best_move
        return best_move

    white = board.turn == chess.WHITE
    best, final = (-9999 if white else 9999), None
    for move in board.legal_moves:
        board.push(move)
        value = minimax(depth - 1, board, -10000, 10000, not white)
        board.pop()
        if value > best if white else value < best:
            best, final = value, move
    return final


def chess_quiet_move(board, depth):
    def relative():
        return evaluate_board(board) if board.turn else -evaluate_board(board)

    def quiesce(alpha, beta):
        stand_pat = relative()
        if stand_pat >= beta:
            return beta
        if alpha < stand_pat:
            alpha = stand_pat
        for move in board.legal_moves:
            if board.is_capture(move):
                board.push(move)
                score = -quiesce(-beta, -alpha)
                board.pop()
                if score >= beta:
                    return beta
                if score > alpha:
                    alpha = score
        return alpha

    def alphabeta(alpha, beta, depthleft):
        bestscore = -9999
        if board.is_game_over():
            return relative()
        if depthleft == 0:
            return quiesce(alpha, beta)
        for move in board.legal_moves:
            board.push(move)
            score = -alphabeta(-beta, -alpha, depthleft - 1)
            board.pop()
            if score >= beta:
                return score
            bestscore = max(bestscore, score)
            alpha = max(alpha, score)
        return bestscore

    bestMove, bestValue, alpha, beta = chess.Move.null(), -99999, -100000, 100000
    for move in board.legal_moves:
        board.push(move)
        boardValue = -alphabeta(-beta, -alpha, depth - 1)
        if boardValue > bestValue:
            bestValue, bestMove = boardValue, move
        alpha = max(alpha, boardValue)
        board.pop()
    return bestMove


def chess_engine(board, depth):
    class Engine:
        def __init__(self, board):
            self.board = board
            self.tt = {}

        def think(self, max_depth):
            for d in range(1, max_depth + 1):
                score = self.search(d, -inf, inf)
            return score

        def search(self, depth, alpha, beta):
            key = self.board.epd()
            entry = self.tt.get(key)
            if entry and entry["depth"] == depth:
                if entry["flag"] == "EXACT":
                    return entry["value"]
                if entry["flag"] == "LOWER" and entry["value"] >= beta:
                    return entry["value"]
                if entry["flag"] == "UPPER" and entry["value"] <= alpha:
                    return entry["value"]
            if depth == 0 or self.board.is_game_over():
                return evaluate_board(self.board) * (1 if self.board.turn else -1)
            best, flag = -inf, "UPPER"
            for move in sorted(self.board.legal_moves, key=self.board.is_capture, reverse=True):
                self.board.push(move)
                try:
                    score = -self.search(depth - 1, -beta, -alpha)
                finally:
                    self.board.pop()
                best = max(best, score)
                if score > alpha:
                    alpha, flag = score, "EXACT"
                if alpha >= beta:
                    flag = "LOWER"
                    break
            self.tt[key] = {"depth": depth, "flag": flag, "value": best}
            return best

    return Engine(board).think(depth)


def chess_copies(board, depth):
    def minimax(position, depth):
        if depth == 0 or position.is_game_over():
            return None, evaluate_board(position)
        results = []
        for move in list(position.legal_moves):
            child = position.copy()
            child.push(move)
            results.append((move, minimax(child, depth - 1)[1]))
        if position.turn == chess.WHITE:
            return max(results, key=lambda pair: pair[1])
        return min(results, key=lambda pair: pair[1])

    return minimax(board, depth)[1] * (1 if board.turn else -1)
