"""More right searches in students' styles, named and called as those of `homework` are."""

import copy
import operator
import random
from collections import namedtuple
from math import inf

import chess

from tests.watch.homework import evaluate_board, winner


def tree_sign_times_score(root, depth):
    def minimax(node, depth, sign):
        if depth == 0 or not node.children:
            return node.score()
        best = None
        for child in node.children:
            result = minimax(child, depth - 1, -sign)
            if best is None or sign * result > sign * best:
                best = result
        return best

    return minimax(root, depth, 1)


def tree_pruned_by_exception(root, depth):
    class Prune(Exception):
        pass

    def search(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        try:
            for child in node.children:
                alpha = max(alpha, -search(child, depth - 1, -beta, -alpha))
                if alpha >= beta:
                    raise Prune
        except Prune:
            return beta
        return alpha

    return search(root, depth, -inf, inf)


def tree_done_flag(root, depth):
    def alpha_beta(node, depth, alpha, beta, player):
        if depth == 0 or node.children == []:
            return node.score()
        if not node.children:
            return node.score()
        i = 0
        done = False
        while i < len(node.children) and not done:
            if player == "MAX":
                alpha = max(alpha, alpha_beta(node.children[i], depth - 1, alpha, beta, "MIN"))
            else:
                beta = min(beta, alpha_beta(node.children[i], depth - 1, alpha, beta, "MAX"))
            if alpha >= beta:
                done = True
            i += 1
        return alpha if player == "MAX" else beta

    return alpha_beta(root, depth, -999, 999, "MAX")


def tree_index_at_the_top_move(root, depth):
    limit = depth

    def negamax(node, depth, alpha, beta):
        if depth == 0 or not node.children:
            return node.evaluate()
        best, best_index = -inf, 0
        for index, child in enumerate(node.children):
            score = -negamax(child, depth - 1, -beta, -alpha)
            if score > best:
                best, best_index = score, index
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return best_index if depth == limit else best

    return negamax(root, depth, -inf, inf)


def tree_one_bound(root, depth):
    def maximize(node, depth, parent_best):
        if depth == 0 or not node.children:
            return node.score()
        v = -inf
        for child in node.children:
            v = max(v, minimize(child, depth - 1, v))
            if v >= parent_best:
                break
        return v

    def minimize(node, depth, parent_best):
        if depth == 0 or not node.children:
            return node.score()
        v = inf
        for child in node.children:
            v = min(v, maximize(child, depth - 1, v))
            if v <= parent_best:
                break
        return v

    return maximize(root, depth, inf)


def cells_rows_and_columns_move(cells, depth):
    def minimax(grid, ai_turn):
        won = winner(grid[0] + grid[1] + grid[2])
        if won:
            return 1 if won == "X" else -1
        outcomes = []
        for y in range(3):
            for x in range(3):
                if grid[y][x] == " ":
                    grid[y][x] = "X" if ai_turn else "O"
                    outcomes.append(minimax(grid, not ai_turn))
                    grid[y][x] = " "
        if len(outcomes) == 0:
            return 0
        return max(outcomes) if ai_turn else min(outcomes)

    def best_square(grid):
        best, where = -2, None
        for y in range(3):
            for x in range(3):
                if grid[y][x] == " ":
                    grid[y][x] = "X"
                    score = minimax(grid, False)
                    grid[y][x] = " "
                    if score > best:
                        best = score
                        where = (x, y)
        return where

    x, y = best_square([cells[0:3], cells[3:6], cells[6:9]])
    return 3 * y + x


def cells_numbers_move(cells, depth):
    def minimax(state, depth, player):
        best = [-1, -inf] if player == 1 else [-1, inf]
        won = winner([" XO"[n] for n in state])
        if depth == 0 or won:
            return [-1, {"X": 1, "O": -1, None: 0}[won]]
        for cell in [i for i in range(9) if state[i] == 0]:
            state[cell] = player
            score = minimax(state, depth - 1, -player)
            state[cell] = 0
            score[0] = cell
            if player == 1:
                if score[1] > best[1]:
                    best = score
            else:
                if score[1] < best[1]:
                    best = score
        return best

    state = [{"X": 1, "O": -1, " ": 0}[mark] for mark in cells]
    return minimax(state, state.count(0), 1)[0]


def cells_list_of_moves_move(board, depth):
    def minimax(new_board, player):
        spots = [i for i in range(9) if new_board[i] == " "]
        if winner(new_board) == "O":
            return {"score": -10}
        elif winner(new_board) == "X":
            return {"score": 10}
        elif len(spots) == 0:
            return {"score": 0}
        moves = []
        for i in range(len(spots)):
            move = {"index": spots[i]}
            new_board[spots[i]] = player
            if player == "X":
                move["score"] = minimax(new_board, "O")["score"]
            else:
                move["score"] = minimax(new_board, "X")["score"]
            new_board[spots[i]] = " "
            moves.append(move)
        best_move = 0
        for i in range(len(moves)):
            if player == "X" and moves[i]["score"] > moves[best_move]["score"]:
                best_move = i
            if player == "O" and moves[i]["score"] < moves[best_move]["score"]:
                best_move = i
        return moves[best_move]

    return minimax(board, "X")["index"]


def cells_flipped_board(cells, depth):
    def negamax(board, alpha, beta):
        if winner([" XO"[n] for n in board]):
            return -1
        if 0 not in board:
            return 0
        for i in range(9):
            if board[i] != 0:
                continue
            theirs = [-n for n in board]
            theirs[i] = -1
            value = -negamax(theirs, -beta, -alpha)
            if value >= beta:
                return value
            alpha = max(alpha, value)
        return alpha

    return negamax([{"X": 1, "O": -1, " ": 0}[mark] for mark in cells], -1, 1)


def cells_computer_is_min_move(board, depth):
    def max_play(board):
        if winner(board):
            return -1
        if " " not in board:
            return 0
        v = -5
        for spot in range(9):
            if board[spot] == " ":
                after = copy.deepcopy(board)
                after[spot] = "O"
                v = max(v, min_play(after))
        return v

    def min_play(board):
        if winner(board):
            return 1
        if " " not in board:
            return 0
        v = 5
        for spot in range(9):
            if board[spot] == " ":
                after = copy.deepcopy(board)
                after[spot] = "X"
                v = min(v, max_play(after))
        return v

    lowest, choice = 5, None
    for spot in range(9):
        if board[spot] == " ":
            after = copy.deepcopy(board)
            after[spot] = "X"
            value = max_play(after)
            if value < lowest:
                lowest, choice = value, spot
    return choice


def game_named_result_move(position, depth):
    game, start = position
    Result = namedtuple("Result", "action value")

    def search(state, alpha, beta):
        if game.is_terminal(state):
            return Result(None, game.utility(state, game.to_move(state)))
        best = Result(None, -inf)
        for action in game.actions(state):
            reply = search(game.result(state, action), -beta, -alpha)
            if -reply.value > best.value:
                best = Result(action, -reply.value)
            alpha = max(alpha, best.value)
            if alpha >= beta:
                break
        return best

    return search(start, -inf, inf).action


def game_random_ties_move(position, depth):
    class Agent:
        def __init__(self, game, me):
            self.game, self.me = game, me

        def get_action(self, state):
            values = {}
            for a in self.game.actions(state):
                values[a] = self.value(self.game.result(state, a), False)
            top = max(values.values())
            return random.Random(0).choice([a for a in values if values[a] == top])

        def value(self, state, is_max):
            if self.game.is_terminal(state):
                return self.game.utility(state, self.me)
            v = -inf if is_max else inf
            for a in self.game.actions(state):
                new = self.value(self.game.result(state, a), not is_max)
                v = max(v, new) if is_max else min(v, new)
            return v

    game, state = position
    return Agent(game, game.to_move(state)).get_action(state)


def game_dispatcher(position, depth):
    game, start = position

    def value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, "X")
        if game.to_move(state) == "X":
            return max_value(state, alpha, beta)
        return min_value(state, alpha, beta)

    def max_value(state, alpha, beta):
        v = -inf
        for action in game.actions(state):
            v = max(v, value(game.result(state, action), alpha, beta))
            if v > beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(state, alpha, beta):
        v = inf
        for action in game.actions(state):
            v = min(v, value(game.result(state, action), alpha, beta))
            if v < alpha:
                return v
            beta = min(beta, v)
        return v

    return value(start, -inf, inf)


def game_for_who_just_moved(position, depth):
    game, start = position

    def worth(state):
        if game.is_terminal(state):
            return -game.utility(state, game.to_move(state))
        return -max(worth(game.result(state, a)) for a in game.actions(state))

    return -worth(start)


def game_operator_move(position, depth):
    game, start = position

    def minimax(game, state):
        if game.is_terminal(state):
            return game.utility(state, "X"), None
        better = operator.gt if game.to_move(state) == "X" else operator.lt
        best = choice = None
        for action in game.actions(state):
            score, _ = minimax(game, game.result(state, action))
            if best is None or better(score, best):
                best, choice = score, action
        return best, choice

    return minimax(game, start)[1]


def chess_remembers_its_move(board, depth):
    found = {}

    def find_move_nega_max(gs, valid_moves, d, alpha, beta, turn_multiplier):
        if d == 0 or gs.is_game_over():
            return turn_multiplier * evaluate_board(gs)
        max_score = -1000
        for move in valid_moves:
            gs.push(move)
            next_moves = list(gs.legal_moves)
            score = -find_move_nega_max(gs, next_moves, d - 1, -beta, -alpha, -turn_multiplier)
            if score > max_score:
                max_score = score
                if d == depth:
                    found["move"] = move
            gs.pop()
            if max_score > alpha:
                alpha = max_score
            if alpha >= beta:
                break
        return max_score

    find_move_nega_max(board, list(board.legal_moves), depth, -1000, 1000, 1 if board.turn else -1)
    return found["move"]


def chess_by_fen(board, depth):
    def minimax(fen, depth, alpha, beta):
        board = chess.Board(fen)
        if depth == 0 or board.is_game_over():
            return evaluate_board(board)
        white = board.turn
        for move in list(board.legal_moves):
            board.push(move)
            score = minimax(board.fen(), depth - 1, alpha, beta)
            board.pop()
            if white and score > alpha:
                alpha = score
            elif not white and score < beta:
                beta = score
            if alpha >= beta:
                break
        return alpha if white else beta

    return minimax(board.fen(), depth, -inf, inf) * (1 if board.turn else -1)


def chess_for_my_colour_move(board, depth):
    me = board.turn

    def minimax(board, depth, maximizing):
        if depth == 0 or board.is_game_over():
            return evaluate_board(board) if me == chess.WHITE else -evaluate_board(board)
        values = []
        for move in board.legal_moves:
            board.push(move)
            values.append(minimax(board, depth - 1, not maximizing))
            board.pop()
        values.sort()
        return values[-1] if maximizing else values[0]

    ranked = []
    for move in board.legal_moves:
        board.push(move)
        ranked.append((minimax(board, depth - 1, False), move))
        board.pop()
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    return ranked[0][1]


def chess_call_makes_the_move(board, depth):
    def score_move(board, move, depth, alpha, beta):
        board.push(move)
        if depth == 0 or board.is_game_over():
            best = evaluate_board(board) * (1 if board.turn else -1)
        else:
            best = -inf
            for reply in list(board.legal_moves):
                best = max(best, -score_move(board, reply, depth - 1, -beta, -alpha))
                alpha = max(alpha, best)
                if alpha >= beta:
                    break
        board.pop()
        return best

    return max(list(board.legal_moves), key=lambda m: -score_move(board, m, depth - 1, -inf, inf))


def chess_san_strings_move(board, depth):
    def alphabeta(board, depth, alpha, beta, white):
        if depth == 0 or board.is_game_over():
            return evaluate_board(board), ""
        best_san = ""
        for san in [board.san(m) for m in board.legal_moves]:
            board.push_san(san)
            value = alphabeta(board, depth - 1, alpha, beta, not white)[0]
            board.pop()
            if white:
                if value > alpha:
                    alpha, best_san = value, san
            elif value < beta:
                beta, best_san = value, san
            if beta <= alpha:
                break
        return (alpha if white else beta), best_san

    return board.parse_san(alphabeta(board, depth, -1e9, 1e9, board.turn)[1])
