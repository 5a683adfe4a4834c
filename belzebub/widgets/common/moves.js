// A game's moves in two columns.

import { fill, html } from "../../frontend/dom.js";

export const moveList = () => html("div", { class: "bz-score-sheet", role: "group", "aria-label": "Moves", tabindex: 0 });

/** Fill a list with the moves of `move_list`. `cell(move, ply)` gives what stands for each. */
export function listMoves(list, moves, cell) {
  // Where each move names its player, it has a row to itself: one player may move twice running.
  const cells = moves.map((move, ply) => "player" in move ? [
    html("span", { class: "bz-muted" }, `${ply + 1}.`),
    html("span", { class: "bz-muted" }, move.player),
    html("span", {}, cell(move, ply)),
  ] : [
    (move.isWhite || ply === 0) && html("span", { class: "bz-muted" }, `${move.number}.`),
    !move.isWhite && ply === 0 && html("span", {}, "…"),
    html("span", {}, cell(move, ply)),
  ]);
  fill(list, cells);
}
