"""Predict, then reveal: the widget. The browser is told an answer only once it has been given."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from belzebub.api import palette
from belzebub.engine.errors import InputError, one_of
from belzebub.explorer.outline import Data
from belzebub.frontend import assets
from belzebub.games.tree import Tree
from belzebub.trace import Node
from belzebub.trace.sentences.words import count
from belzebub.widgets.common.kept import Kept
from belzebub.widgets.common.sketch import Path, sketch, walk
from belzebub.widgets.quiz.questions import Question, Side

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LARGEST_WHOLE_TREE = 64
"""In nodes. Of a larger tree, only the way to the question is drawn."""


def _is_small(tree: Tree) -> bool:
    return len(list(walk(tree.root))) <= _LARGEST_WHOLE_TREE


class Quiz(Kept):
    """Questions about a search, one at a time. `predict` makes one."""

    _esm = assets.script("widgets/quiz/quiz.js")
    _css = assets.styles(
        "widgets/common/driven.css", "widgets/common/sketch.css", "widgets/quiz/quiz.css"
    )

    def __init__(self, questions: list[Question], negamax: bool) -> None:
        self._questions, self._negamax = questions, negamax
        self._number = 0
        self._given: list[str] = []
        super().__init__()

    @property
    def steps(self) -> list[int]:
        """For each question, the step of the trace that answers it."""
        return [question.proof.index for question in self._questions]

    @property
    def choices(self) -> list[str]:
        """The answers on offer for the question on show."""
        return list(self._question.choices)

    @property
    def results(self) -> list[bool]:
        """For each answer so far, whether it was right."""
        return [given == q.right for given, q in zip(self._given, self._questions, strict=False)]

    def answer(self, choice: str) -> bool:
        """Give one of `choices`, and learn whether it was right. Only the first answer counts."""
        one_of("choice", choice, self.choices)
        if not self._is_answered:
            self._given.append(choice)
            self._show()
        return self.results[-1]

    def next(self) -> None:
        """Go on to the next question. After the last, start again."""
        if not self._is_answered:
            raise InputError("answer this question first")
        self._number = len(self._given) % len(self._questions)
        self._given = self._given[: self._number]
        self._show()

    @property
    def _question(self) -> Question:
        return self._questions[self._number]

    @property
    def _is_answered(self) -> bool:
        return len(self._given) > self._number

    def _do_answer(self, number: int, choice: str) -> None:
        if number == self._number:
            self.answer(choice)

    def _do_next(self) -> None:
        if self._is_answered:  # Not so at the second half of a double click.
            self.next()

    def _exercise(self) -> object:
        return ["quiz", [(each.now, each.facts, list(each.choices)) for each in self._questions]]

    def _answers(self) -> Data:
        return {"given": list(self._given), "number": self._number}

    def _restore(self, answers: Data) -> None:
        if self._given:  # The notebook's own code has answered already.
            return
        for number, choice in enumerate(answers["given"]):
            self.answer(choice)
            if number < answers["number"]:
                self.next()

    def _describe(self) -> Data:
        question = self._question
        node, root = question.node, question.node._trace._root
        view: Data = {
            "number": self._number,
            "count": len(self._questions),
            "results": self.results,
            "facts": question.facts,
            "prompt": question.prompt,
            "choices": self.choices,
            "reveal": self._reveal() if self._is_answered else None,
        }
        if isinstance(root.position, Tree):
            side = "the player to move there" if self._negamax else "MAX"
            return view | {"tree": self._tree(root.position), "side": side}
        assert node._board is not None
        view["facts"] = [("Line", root.line_text((), node.line) or "the root"), *question.facts]
        last = [node.move.from_square, node.move.to_square] if node.move else []
        view["board"] = {
            "fen": node._board.fen(),
            "marks": [{"square": square, "kind": "last"} for square in last],
            "flipped": not root.position.turn,
        }
        view["arrows"] = [
            {"from": move.from_square, "to": move.to_square, "choice": choice}
            for choice, move in question.arrows.items()
        ]
        return view

    def _reveal(self) -> Data:
        question, given = self._question, self._given[-1]
        aside = "" if self._negamax else ", which scores for the side to move"
        return {
            "given": given,
            "right": question.right,
            "why": f"{question.choices[given]} {question.why}".strip(),
            "source": f"Step {question.proof.index:,} of the search{aside}",
            "sentence": question.proof.text,
        }

    def _tree(self, tree: Tree) -> list[Data]:
        question = self._question
        now = question.proof.index if self._is_answered else question.now
        here = tuple(question.node.line)
        visits: dict[Path, Node] = {(): question.node._trace.roots[-1]}

        def details(path: Path) -> Data:
            node = visits.get(path)
            if node is None:
                above = next(visits[path[:n]] for n in range(len(path))[::-1] if path[:n] in visits)
                cut = above.decided_by
                return {"state": "cut" if cut is not None and cut.index <= now else "later"}
            visits.update({(*path, each.move): each for each in node.children if each.start <= now})
            if node.end is None or node.end > now:
                return {"state": "open", "here": path == here}
            return {"state": "done", "value": Side(node, self._negamax).verdict(node)}

        nodes = sketch(tree, details, None if _is_small(tree) else here)
        for node in nodes:
            if self._negamax and node["leaf"] is not None and node["ply"] % 2:
                node["leaf"] *= -1
        return nodes

    def _summary(self) -> str:
        tally = f", {sum(self.results)} of {len(self._given)} right" if self._given else ""
        return count(len(self._questions), "question") + tally

    def _draw(self, figure: Figure) -> None:
        from belzebub.plot import style, tree
        from belzebub.plot.boards import lone_board

        question = self._question
        node, trace = question.node, question.node._trace
        left, letters = 0.04, 100
        if node._board is not None:
            left, letters = 0.42, 62
            lone_board(
                figure.add_axes((0, 0.01, 0.4, 0.98)), node._board, self._view["board"]["flipped"]
            )
        elif isinstance(whole := trace.position, Tree) and _is_small(whole):
            left, letters = 0.53, 50
            ax = figure.add_axes((0.01, 0.1, 0.5, 0.85))
            tree(trace[question.now], ax=ax, negamax=self._negamax, title="")
        facts = (f"{label}: {text}" for label, text in self._view["facts"])
        parts: list[tuple[float, list[str], Data]] = [
            (0.95, [question.prompt], {"weight": "bold"}),
            (0.8, [textwrap.shorten(fact, letters, placeholder=" …") for fact in facts], {}),
            (0.27, ["  |  ".join(self.choices)], {"color": palette.BLUE}),
            (0.09, ["Run this cell to answer."], {"color": style.MUTED}),
        ]
        for height, lines, look in parts:
            width = letters - 6 * ("weight" in look)
            text = "\n".join(textwrap.fill(line, width) for line in lines)
            figure.text(left, height, text, va="top", size=10, linespacing=1.5, **look)
