// The three tables that the search fills: the PV triangle, the killers and the history.

import { Board, squareName } from "../../../frontend/board.js";
import { fill, html } from "../../../frontend/dom.js";
import { count } from "../words.js";

const TOP_MOVES = 5;
const coordinates = (from, to) => `${squareName(from)}–${squareName(to)}`;
const upTo = (last) => [...Array(last + 1).keys()];
const lastFilled = (rows) => Math.max(0, ...Object.keys(rows).filter((ply) => rows[ply].length));

/** A panel that scrolls, above a caption. */
export function captioned(label, caption) {
  const body = html("div", {
    class: "bz-scroll bz-padded",
    tabindex: 0,
    role: "group",
    "aria-label": label,
  });
  return [
    html("div", { class: "bz-panel" }, body, html("p", { class: "bz-caption" }, caption)),
    body,
  ];
}

function plyRow(ply, frame, look, cells, note) {
  const head = html("th", { scope: "row" }, `${ply === frame.ply ? "▸ " : ""}ply ${ply}`);
  return html(
    "tr",
    { class: look, "data-ply": ply },
    head,
    cells,
    html("td", { class: "bz-remark" }, note),
  );
}

export class PVTable {
  constructor(view) {
    this.view = view;
    [this.element, this.body] = captioned(
      "PV table",
      "The best line from each ply. Grey rows are left-overs.",
    );
  }

  isTouched = (frame) => frame.kind === "pv_update";

  show(frame, path) {
    const { pv } = frame;
    const width = Math.max(
      path[0].depth,
      frame.ply + 1,
      ...Object.entries(pv).map(([ply, row]) => (row.length ? Number(ply) + row.length : 0)),
    );
    const rows = upTo(width - 1).map((ply) => {
      const isNew = this.isTouched(frame) && ply === frame.ply;
      const isCopied = this.isTouched(frame) && ply === frame.ply + 1 && pv[ply]?.length > 0;
      const cells = upTo(width - 1).map((column) =>
        html("td", { class: column >= ply && "bz-cell" }, pv[ply]?.[column - ply]),
      );
      const look = isNew ? "bz-changed" : isCopied ? "bz-copied" : ply > frame.ply && "bz-stale";
      return plyRow(ply, frame, look, cells, isNew ? "◂ new" : isCopied && "↑ copied");
    });
    fill(this.body, html("table", { class: "bz-table" }, html("tbody", {}, rows)));
    this.view.reveal(this.body, rows[frame.ply]);
  }
}

export class Killers {
  constructor(view) {
    this.view = view;
    [this.element, this.body] = captioned(
      "Killers",
      "The last two quiet moves to cause a cutoff at each ply, newest first.",
    );
  }

  isTouched = (frame) => frame.rewarded && frame.killers[frame.ply]?.length > 0;

  show(frame, path) {
    const rows = upTo(Math.max(lastFilled(frame.killers), path[0].depth - 1)).map((ply) => {
      const isNew = this.isTouched(frame) && ply === frame.ply;
      const cells = [0, 1].map((slot) =>
        html("td", { class: `bz-cell bz-slot-${slot}` }, frame.killers[ply]?.[slot]),
      );
      return plyRow(
        ply,
        frame,
        isNew && "bz-changed",
        cells,
        isNew ? "◂ just cut off" : this.view.player(ply),
      );
    });
    fill(this.body, html("table", { class: "bz-table bz-killers" }, html("tbody", {}, rows)));
  }
}

export class History {
  constructor(view) {
    this.view = view;
    [this.element, this.body] = captioned(
      "History",
      "A cutoff adds depth² to its move. Boards sum by to-square.",
    );
    this.sides = ["White", "Black"].map((name) => ({
      name,
      board: new Board(),
      list: html("ol", {}),
    }));
    const columns = this.sides.map(({ name, board, list }) =>
      html("div", { "data-side": name }, html("b", {}, name), board.element, list),
    );
    fill(this.body, html("div", { class: "bz-history" }, columns));
  }

  isTouched = (frame) => frame.rewarded && frame.history.size > 0;

  show(frame) {
    for (const { name, board, list } of this.sides) {
      const entries = [...frame.history.values()]
        .filter(([colour]) => colour === Number(name === "White"))
        .sort((a, b) => b[3] - a[3]);
      const isMine = this.isTouched(frame) && this.view.player(frame.ply) === name;
      const changed = isMine
        ? entries.find(([, from, to]) => from === frame.move[0] && to === frame.move[1])
        : null;
      const totals = new Map();
      for (const [, , to, score] of entries) totals.set(to, (totals.get(to) ?? 0) + score);
      const most = Math.max(...totals.values());
      board.show({
        flipped: this.view.flipped,
        numbers: [...totals].map(([square, total]) => ({
          square,
          text: total < 1000 ? total : `${Math.round(total / 1000)}k`,
          heat: Math.sqrt(total / most),
        })),
        marks: changed ? [{ square: changed[2], kind: "changed" }] : [],
        arrows: changed
          ? [{ from: changed[1], to: changed[2], colour: "var(--bz-changed)", faint: true }]
          : [],
        label: `${name}'s history, by the square moved to`,
      });
      const top = entries.slice(0, TOP_MOVES);
      if (changed && !top.includes(changed)) top[TOP_MOVES - 1] = changed;
      const item = (entry) =>
        html(
          "li",
          { class: entry === changed && "bz-changed" },
          html("span", {}, coordinates(entry[1], entry[2])),
          entry === changed && html("b", {}, `+${frame.depth ** 2}`),
          html("span", {}, count(entry[3])),
        );
      fill(list, top.map(item));
    }
  }
}
