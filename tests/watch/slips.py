"""One ordinary slip at a time in the searches of `homework` and `coursework`."""

import inspect
import linecache
import sys
from typing import NamedTuple

from tests.watch import coursework, homework


class Slip(NamedTuple):
    """A change to a right program, and the kinds of mistake that it is seen as, if it is seen."""

    program: str
    old: str
    new: str
    kinds: str = ""


RIGHT = {
    name: function
    for name, function in (vars(homework) | vars(coursework)).items()
    if name.split("_")[0] in ("tree", "lists", "flat", "cells", "game", "chess") and "_" in name
}
SLIPS = {
    "min_for_max": Slip(
        "tree_wikipedia", "minEval = min(", "minEval = max(", "wrong_best cutoff_loses_score"
    ),
    "beta_raised": Slip(
        "tree_wikipedia", "beta = min(beta, ev)", "alpha = min(beta, ev)", "wrong_window"
    ),
    "depth_kept": Slip(
        "tree_wikipedia", "depth - 1, alpha, beta, True", "depth, alpha, beta, True"
    ),
    "window_swapped": Slip(
        "tree_wikipedia", "alpha, beta, False", "beta, alpha, False", "wrong_window"
    ),
    "last_dropped": Slip(
        "tree_by_index", "len(n.children))", "len(n.children) - 1)", "moves_skipped"
    ),
    "first_dropped": Slip("tree_by_index", "range(len(", "range(1, len(", "moves_skipped"),
    "last_score": Slip(
        "tree_by_index",
        "best\n        return best",
        "best\n        return val",
        "wrong_best last_move_only",
    ),
    "no_minus": Slip("tree_while_loop", "score = -ab(", "score = ab(", "score_not_negated"),
    "score_for_max": Slip("tree_while_loop", "node.evaluate()", "node.score()", "point_of_view"),
    "colour_kept": Slip("tree_colour", "-alpha, -color", "-alpha, color", "side_not_changed"),
    "not_swapped": Slip("tree_colour", "-beta, -alpha", "-alpha, -beta", "window_not_swapped"),
    "no_research": Slip(
        "tree_scout", "alpha < score < beta", "alpha > score > beta", "bound_taken_for_score"
    ),
    "calls_itself": Slip(
        "tree_class_move",
        "min(value, self.max_value",
        "min(value, self.min_value",
        "side_not_changed",
    ),
    "tie_at_root": Slip(
        "tree_class_move", "value > best_val", "value >= best_val", "bound_taken_for_tie"
    ),
    "cut_reversed": Slip("tree_class_move", "value <= alpha", "value >= alpha", "cutoff_test"),
    "sides_swapped": Slip(
        "tree_scores_in_a_list",
        "if node.is_max",
        "if not node.is_max",
        "min_and_max_swapped wrong_best",
    ),
    "returns_alpha": Slip(
        "tree_with_a_line", "return [], beta", "return [], alpha", "cutoff_loses_score"
    ),
    "wrong_bound": Slip(
        "lists_two_functions",
        "b <= a:\n                return a",
        "b >= a:\n                return a",
        "wrong_best",
    ),
    "falsy_zero": Slip(
        "lists_parity", "best is None or value > best", "not best or value > best", "wrong_best"
    ),
    "flag_kept": Slip(
        "lists_picker", "child, not maximizing", "child, maximizing", "side_not_changed"
    ),
    "starts_at_zero": Slip("flat_array", "best = -1000", "best = 0", "best_starts_at_zero"),
    "not_undone": Slip("cells_blog_move", 'board[key] = " "  # O\'s move', "pass", "not_undone"),
    "root_flag": Slip("cells_blog_move", "board, 0, False", "board, 0, True", "side_not_changed"),
    "top_not_kept": Slip(
        "cells_blog_move", "top, best_move = score, key", "best_move = key", "wrong_move"
    ),
    "same_player": Slip(
        "cells_dictionary", "minimax(state, other)", "minimax(state, player)", "side_not_changed"
    ),
    "cut_on_beta": Slip("cells_grid_class", "if minv <= alpha", "if minv <= beta", "cutoff_test"),
    "winner_sign": Slip("cells_stop_at_a_win", "return -1", "return 1"),
    "last_action": Slip(
        "game_textbook_move",
        "return v, move\n\n    def min",
        "return v, a\n\n    def min",
        "bound_taken_for_tie wrong_move",
    ),
    "mover_utility": Slip(
        "game_by_turn", "utility(state, me)", "utility(state, game.to_move(state))", "point_of_view"
    ),
    "always_exact": Slip("game_table", 'if flag == "exact"', "if flag"),
    "root_side": Slip(
        "chess_blog_move", "10000, not white", "10000, white", "side_not_changed point_of_view"
    ),
    "black_maximises": Slip(
        "chess_blog_move", "if white else value < best", "if white else value > -best", "wrong_move"
    ),
    "root_minus": Slip(
        "chess_quiet_move", "boardValue = -alphabeta", "boardValue = alphabeta", "score_not_negated"
    ),
    "quiet_window": Slip(
        "chess_quiet_move",
        "-quiesce(-beta, -alpha)",
        "-quiesce(alpha, beta)",
        "wrong_window window_not_negated",
    ),
    "shallow_entry": Slip(
        "chess_engine", 'entry["depth"] == depth', 'entry["depth"] <= depth', "depth_not_checked"
    ),
    "white_leaf": Slip("chess_engine", " * (1 if self.board.turn else -1)", "", "point_of_view"),
    "parent_passed": Slip("chess_copies", "minimax(child,", "minimax(position,", "move_not_made"),
    "sign_kept": Slip(
        "tree_sign_times_score", "1, -sign)", "1, sign)", "min_and_max_swapped wrong_best"
    ),
    "edges_unswapped": Slip(
        "tree_pruned_by_exception", "-beta, -alpha", "-alpha, -beta", "window_not_swapped"
    ),
    "always_alpha": Slip(
        "tree_done_flag", 'return alpha if player == "MAX" else beta', "return alpha", "wrong_best"
    ),
    "zero_at_first": Slip(
        "tree_index_at_the_top_move",
        "-inf, 0",
        "0, 0",
        # Before 3.12 both arms of `return a if c else b` end in one instruction, so less is seen.
        "best_starts_at_zero" if sys.version_info >= (3, 12) else "wrong_move",
    ),
    "bound_reversed": Slip("tree_one_bound", "v <= parent_best", "v >= parent_best"),
    "root_turn": Slip("cells_rows_and_columns_move", "(grid, False)", "(grid, True)"),
    "cell_left": Slip("cells_numbers_move", "state[cell] = 0", "state[cell] == 0", "not_undone"),
    "both_highest": Slip(
        "cells_list_of_moves_move",
        '["score"] < moves',
        '["score"] > moves',
        "wrong_best min_and_max_swapped",
    ),
    "minus_lost": Slip(
        "cells_flipped_board", "value = -negamax", "value = negamax", "score_not_negated"
    ),
    "loop_variable": Slip(
        "cells_computer_is_min_move",
        "return choice",
        "return [s for s in range(9) if board[s] == ' '][-1]",
    ),
    "window_as_it_is": Slip(
        "game_named_result_move", "-beta, -alpha", "alpha, beta", "window_not_negated"
    ),
    "not_lost": Slip("game_random_ties_move", "not is_max)", "is_max)", "side_not_changed"),
    "min_cuts_on_beta": Slip("game_dispatcher", "v < alpha", "v < beta", "cutoff_test"),
    "outer_minus": Slip("game_for_who_just_moved", "return -max(", "return max("),
    "for_the_mover": Slip(
        "game_operator_move", 'utility(state, "X")', "utility(state, game.to_move(state))"
    ),
    "multiplier_kept": Slip(
        "chess_remembers_its_move", "-alpha, -turn_multiplier", "-alpha, turn_multiplier"
    ),
    "break_at_once": Slip("chess_by_fen", "if alpha >= beta", "if alpha <= beta", "cutoff_test"),
    "sorted_upwards": Slip("chess_for_my_colour_move", ", reverse=True", "", "wrong_move"),
    "reply_unnegated": Slip(
        "chess_call_makes_the_move", "best, -score_move", "best, score_move", "score_not_negated"
    ),
    "pop_after_break": Slip(
        "chess_san_strings_move",
        "board.pop()\n",
        "board.pop() if (value < beta if white else value > alpha) else None\n",
        "not_undone",
    ),
}


def with_slip(slip):
    name, old, new, _ = SLIPS[slip]
    source = inspect.getsource(RIGHT[name])
    assert source.count(old) == 1, slip
    source, file, names = source.replace(old, new), f"<{slip}>", dict(RIGHT[name].__globals__)
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), names)
    return names[name]
