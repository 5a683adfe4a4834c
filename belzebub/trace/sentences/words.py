"""Each step in one plain sentence, with its own numbers and whose point of view they take."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belzebub.api.reps import explain
from belzebub.engine.scores import INFINITY
from belzebub.trace.recording.log import ENDINGS, LEAVE

if TYPE_CHECKING:
    from belzebub.trace.replay.step import Step

REASON_WORDS = {
    "pv": "from the best line so far",
    "table": "the transposition table's move",
    "capture": "next by MVV-LVA",
    "killer": "a killer at this ply",
    "history": "next by its history score",
    "losing_capture": "put off as a losing capture",
    "custom": "next by your ordering",
    "unsorted": "simply the next move",
}
_DRAWS = {
    "stalemate": "{me} has no legal move and is not in check: stalemate",
    "fifty_moves": "Fifty moves have passed with no capture or pawn move: a draw",
    "insufficient_material": "Neither side has the material to mate: a draw",
}


def count(number: int, noun: str) -> str:
    """`1 ply`, `2 plies`, `1,204 nodes`."""
    plural = "plies" if noun == "ply" else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def sentence(step: Step) -> str:
    """What happened at this step, and why."""
    text: str = getattr(_Narrator(step), step.kind)()
    return text[0].upper() + text[1:] if text.startswith("child") else text


class _Narrator:
    """One method for each kind of step."""

    def __init__(self, step: Step) -> None:
        root = step.trace._root
        self.step, self.root, self.use = step, root, step.trace._use
        self.detail = step._event.detail
        self.is_tree = step.node._board is None
        self.me, self.opponent = root.player(step.ply), root.player(step.ply + 1)
        self.score = self.write(step.score or 0)
        self.alpha, self.beta = f"α = {self.write(step.alpha)}", f"β = {self.write(step.beta)}"
        self.window = f"({self.write(step.alpha)}, {self.write(step.beta)})"

    def write(self, score: int) -> str:
        return self.root.score_text(score, self.step.ply)

    @property
    def move(self) -> str:
        return self.step.node._name_of(self.step.move)

    def root_search(self) -> str:
        step, log = self.step, self.step.trace._log
        start = f"The search to depth {step.depth} begins"
        if step.index and log[step.index - 1].kind != "iteration":
            return f"{start} again, with {self.me}'s window widened to {self.window}."
        if step.beta < INFINITY:
            guess = self.write(log[step.index - 1].score)
            return (
                f"{start} with the aspiration window {self.window}, "
                f"a bet that {self.me}'s score stays near {guess}."
            )
        if not self.use.alpha_beta:
            return f"{start} with {self.me} to move, and without alpha-beta it cuts nothing off."
        return f"{start} with {self.me} to move and the full window {self.window}."

    def fail_low(self) -> str:
        return (
            f"Depth {self.step.depth} fails low: no move beat {self.alpha}, so {self.me}'s score "
            f"is only known to be at most {self.score}, and the window must open downwards."
        )

    def fail_high(self) -> str:
        return (
            f"Depth {self.step.depth} fails high: a move reached {self.beta}, so {self.me}'s score "
            f"is only known to be at least {self.score}, and the window must open upwards."
        )

    def iteration(self) -> str:
        step = self.step
        done = f"Depth {step.depth} is finished, with {count(step.nodes, 'node')} searched so far"
        if step.move is None:
            return f"{done}: {self.me} has no move, and the score is {self.score}."
        line = self.root.line_text((), step.pv_table[0])
        return f"{done}: the best line is {line}, which scores {self.score} for {self.me}."

    def finish(self) -> str:
        trace = self.step.trace
        nodes = count(trace.result.nodes, "node")
        start = f"The search ends after {nodes}"
        if trace.truncated:
            start = f"Recording stops at its cap of {nodes}"
        elif trace._task.stopped:
            start = f"The search is stopped after {nodes}"
        if self.step.move is None:
            return f"{start}: {self.me} has no legal move."
        if not self.step.depth:
            return f"{start}, before any depth was finished, so {self.move} is only a guess."
        return (
            f"{start}, with depth {self.step.depth} finished: "
            f"{self.me} plays {self.move}, which scores {self.score} for {self.me}."
        )

    def enter(self) -> str:
        step, node = self.step, self.step.node
        left = f"{count(step.depth, 'ply')} left to search"
        if step.depth <= 0:
            left = (
                f"{count(-step.depth, 'ply')} past the horizon" if step.depth else "at the horizon"
            )
        state = f"{self.me} is to move, " + (left if step.depth <= 0 else f"with {left}")
        if self.is_tree:
            state = f"{self.me} is to move"
        if self.use.alpha_beta:
            state += f", in the window {self.window}" + (f" from {self.me}'s side" * bool(step.ply))
        if node.reason == "root":
            return f"At the root {state}."
        if node.reason == "null":
            return f"{self.opponent} passes, to test whether it even needs a move; {state}."
        if self.is_tree:
            return f"{self.opponent} tries {node.name}; {state}."
        why = REASON_WORDS[node.reason]
        if self._is_second_try():
            why = "again, since its quick test beat α"
        return f"{self.opponent} tries {node.name}, {why}; {state}."

    def _is_second_try(self) -> bool:
        step, log = self.step, self.step.trace._log
        before = log[step.index - 1 - (step.node.probe is not None)]
        return before.code == LEAVE and log[before.node].move == step._event.move

    def leave(self) -> str:
        step, node = self.step, self.step.node
        mine, theirs = {
            "exact": ("exactly", "exactly"),
            "lower": ("at least", "at most"),
            "upper": ("at most", "at least"),
        }[node.bound or "exact"]
        verdict = f"{mine} {self.score} for {self.me}"
        start = "The root returns" if node.parent is None else "This node returns"
        if node.bound == "upper" and node.decided_by is None:
            start = f"Nothing beat {self.alpha}, so {start.lower()}"
        if node.parent is None:
            return f"{start} {verdict}."
        above = self.root.score_text(-(step.score or 0), step.ply)
        name = "passing" if node.reason == "null" else node.name
        return f"{start} {verdict}, which makes {name} worth {theirs} {above} for {self.opponent}."

    def game_over(self) -> str:
        ending = ENDINGS[self.detail]
        if ending == "checkmate":
            return (
                f"{self.me} is checkmated at ply {self.step.ply}, which scores {self.step.score} "
                f"for {self.me}: the sooner the mate, the worse."
            )
        return f"{_DRAWS[ending].format(me=self.me)}, which scores {self.score} for both sides."

    def repetition(self) -> str:
        earlier = count(self.detail, "earlier occurrence")
        draw = f"so it scores {self.score} for both sides, as a draw"
        report = self.step.reps
        if self.use.repetition == "exact" or report is None:
            return f"The exact detector counts {earlier} of this position, {draw}."
        if report.exact:
            return f"reps() counts {earlier} of this position, a true repetition, {draw}."
        return (
            f"reps() counts {earlier} of this position, {draw}, "
            f"but the match is false: {explain(report.causes)}."
        )

    def extension(self) -> str:
        return (
            f"{self.me} is in check, so this node is searched a ply deeper: "
            f"{count(self.step.depth, 'ply')} instead of {self.step.depth - 1}."
        )

    def evaluation(self) -> str:
        if not self.is_tree:
            return (
                f"The search stops here, and evaluates the position as {self.score} for {self.me}."
            )
        if self.step.ply % 2 == 0:
            return f"This leaf is worth {self.score} to MAX, who is to move."
        leaf = self.write(-(self.step.score or 0))
        return f"This leaf is worth {leaf} to MAX, which is {self.score} to MIN, who is to move."

    def stand_pat(self) -> str:
        step, score = self.step, self.step.score or 0
        start = f"Standing pat, without capturing, scores {self.score} for {self.me}"
        if not self.use.alpha_beta:
            return f"{start}, which any capture must now beat."
        if score >= step.beta:
            return f"{start}, already at least {self.beta}, so no capture is searched."
        if score > step.alpha:
            return f"{start}, above {self.alpha}, so α rises to it before any capture is tried."
        return f"{start}, no more than {self.alpha}, so only a capture can do better."

    def losing_capture(self) -> str:
        why = "it gives up more than it gains, on a defended square"
        if self.use.see:
            why = "counting all the recaptures on that square, it loses material"
        return f"Quiescence passes over {self.me}'s {self.move}: {why}."

    def null_cutoff(self) -> str:
        return (
            f"{self.me} passed and still scores {self.score}, at least {self.beta}, "
            f"so this node is cut off with none of {self.me}'s moves searched."
        )

    def pv_update(self) -> str:
        step = self.step
        start = f"{self.move} scores {self.score} for {self.me}, "
        start += f"above {self.alpha}, so α rises" if self.use.alpha_beta else "the best so far"
        copied = len(step._tables.pv.rows[step.ply]) - 1
        rest = f", then {count(copied, 'move')} copied from row {step.ply + 1}" if copied else ""
        return f"{start}, and row {step.ply} of the PV table now holds this move{rest}."

    def beta_cutoff(self) -> str:
        step, use = self.step, self.use
        start = f"{self.move} scores at least {self.score} for {self.me}, reaching {self.beta}"
        why = f"{self.opponent} would never allow that" if step.ply else "the window was too low"
        notes = [f"is now the first killer at ply {step.ply}"] if use.killers else []
        notes += [f"gains {step.depth**2} in history"] if use.history else []
        reward = f"; the move {' and '.join(notes)}" if self.detail else ""
        return f"{start}: {why}, so any other moves are cut off{reward}."

    def table_cutoff(self) -> str:
        verdict = f"at most {self.score} for {self.me}, no more than {self.alpha}"
        if (self.step.score or 0) >= self.step.beta:
            verdict = f"at least {self.score} for {self.me}, reaching {self.beta}"
        return (
            f"The transposition table knows this position from a search to depth {self.detail} "
            f"as {verdict}, so it is not searched again."
        )

    def scout(self) -> str:
        return (
            f"{self.me} has tried its likeliest move, so it only asks whether {self.move} beats "
            f"{self.alpha}, with a window of zero width."
        )

    def reduction(self) -> str:
        return (
            f"{self.move} is quiet and comes late in {self.me}'s order, so it is first searched "
            f"{count(self.detail, 'ply')} less deeply, and in full only if it beats {self.alpha}."
        )

    def futility_cutoff(self) -> str:
        return (
            f"With only {count(self.step.depth, 'ply')} left, {self.me}'s evaluation less a safety "
            f"margin is still {self.score}, at least {self.beta}, so no move is searched."
        )

    def futile_move(self) -> str:
        return (
            f"{self.move} is passed over as futile: even with a safety margin it would score only "
            f"{self.score} for {self.me}, no more than {self.alpha}."
        )
