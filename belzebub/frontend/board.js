// A chess board in SVG. It knows no rules: it draws what it is given, and only what has changed.
//
//   const board = new Board({ onSquare: (square) => ... });  // Leave onSquare out for a diagram.
//   parent.append(board.element);                            // It fills its parent's width.
//   board.show({
//     fen,                                     // Only the first field is read.
//     flipped: false,
//     arrows: [{ from: 12, to: 28, colour: "var(--bz-blue)", dashed, faint, label: "1" }],
//     marks: [{ square: 28, kind: "last" }],   // last, selected, target, check, changed
//     numbers: [{ square: 28, text: "+1", heat: 0.5 }],  // heat, from -1 to 1, tints the square.
//     label: "After 1.e4",                     // For screen readers; the pieces are added to it.
//   });
//
// Squares are numbered as in python-chess: a1 is 0 and h8 is 63. With onSquare, a click chooses a
// square and a drag chooses two; the arrow keys move a cursor, and Enter or Space chooses.

import { fill, svg, update } from "./dom.js";
import { PIECES } from "./pieces.js";

const SIZE = 45; // Of a square, as the pieces are drawn.
const NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const CURSOR_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SQUARES = [...Array(64).keys()];
const drawings = {};

export const squareName = (square) => "abcdefgh"[square % 8] + ((square >> 3) + 1);
export const squareNumber = (name) => name.charCodeAt(0) - 97 + 8 * (name[1] - 1);
export const pieceName = (symbol) =>
  `${symbol < "a" ? "white" : "black"} ${NAMES[symbol.toLowerCase()]}`;

/** The letter of the piece on each square, or "". */
export function placement(fen) {
  const ranks = fen
    .split(" ")[0]
    .replace(/\d/g, (run) => ".".repeat(run))
    .split("/");
  return [...ranks.reverse().join("")].map((symbol) => (symbol === "." ? "" : symbol));
}

/** A new drawing of a piece, 45 units square. */
export function piece(symbol) {
  drawings[symbol] ??= Object.assign(svg("g"), { innerHTML: PIECES[symbol] });
  return drawings[symbol].cloneNode(true);
}

export class Board {
  constructor({ onSquare } = {}) {
    const names = ["squares", "marks", "pieces", "arrows", "numbers", "cursor"];
    this.layers = Object.fromEntries(
      names.map((name) => [name, svg("g", { class: `bz-${name}` })]),
    );
    const box = `0 0 ${8 * SIZE} ${8 * SIZE}`;
    this.element = svg(
      "svg",
      { class: "bz-board", viewBox: box, role: "img" },
      Object.values(this.layers),
    );
    if (onSquare) this.listen(onSquare);
    this.show({});
  }

  show({
    fen = "8/8/8/8/8/8/8/8",
    flipped = false,
    arrows = [],
    marks = [],
    numbers = [],
    label = "Board",
  }) {
    if (flipped !== this.flipped) this.lay(flipped);
    const pieces = placement(fen);
    pieces.forEach((symbol, square) => {
      if (symbol !== this.pieces[square]) fill(this.slots[square], symbol ? piece(symbol) : null);
    });
    this.pieces = pieces;
    const heated = numbers.filter(({ heat }) => heat);
    update(
      this.layers.marks,
      heated.map(({ square, heat }) =>
        this.tile(square, heat < 0 ? "bz-heat bz-cold" : "bz-heat", {
          "fill-opacity": 0.15 + 0.85 * Math.abs(heat),
        }),
      ),
      marks.map((mark) => this.mark(mark)),
    );
    update(
      this.layers.arrows,
      arrows.map((arrow) => this.arrow(arrow)),
    );
    update(
      this.layers.numbers,
      numbers.map((number) => this.number(number)),
    );
    const listed = SQUARES.filter((n) => pieces[n]).map(
      (n) => `${pieceName(pieces[n])} ${squareName(n)}`,
    );
    this.label = [label, listed.join(", ")].filter(Boolean).join(": ");
    this.element.setAttribute("aria-label", this.label);
    this.element.dataset.fen = fen;
  }

  corner(square) {
    const seen = this.flipped ? 63 - square : square;
    return [(seen % 8) * SIZE, (7 - (seen >> 3)) * SIZE];
  }

  centre(square) {
    return this.corner(square).map((value) => value + SIZE / 2);
  }

  squareAt(column, row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
    const seen = column + 8 * (7 - row);
    return this.flipped ? 63 - seen : seen;
  }

  tile(square, className, more = {}, inset = 0) {
    const [x, y] = this.corner(square).map((value) => value + inset);
    const side = SIZE - 2 * inset;
    return svg("rect", { x, y, width: side, height: side, class: className, ...more });
  }

  lay(flipped) {
    this.flipped = flipped;
    this.element.dataset.flipped = flipped;
    const shade = (n) => ((n + (n >> 3)) % 2 ? "bz-light" : "bz-dark");
    const edges = SQUARES.slice(0, 8).map((n) => [
      svg("text", { x: (n + 1) * SIZE - 7, y: 8 * SIZE - 2.5 }, squareName(this.squareAt(n, 7))[0]),
      svg("text", { x: 1.5, y: n * SIZE + 10 }, squareName(this.squareAt(0, n))[1]),
    ]);
    fill(
      this.layers.squares,
      SQUARES.map((n) => this.tile(n, shade(n), { "data-square": squareName(n) })),
      edges,
    );
    this.slots = SQUARES.map((n) => svg("g", { transform: `translate(${this.corner(n)})` }));
    this.pieces = [];
    fill(this.layers.pieces, this.slots);
  }

  mark({ square, kind }) {
    const [cx, cy] = this.centre(square);
    const className = `bz-mark-${kind}`;
    if (kind === "last") return this.tile(square, className);
    if (kind !== "target" && kind !== "check") return this.tile(square, className, {}, 2);
    return svg("circle", { cx, cy, r: this.pieces[square] ? 20 : 5, class: className });
  }

  arrow({ from, to, colour = "var(--bz-blue)", dashed, faint, label }) {
    const [[x, y], [toX, toY]] = [this.centre(from), this.centre(to)];
    const length = Math.hypot(toX - x, toY - y) - 7;
    const angle = Math.atan2(toY - y, toX - x);
    const [width, head] = faint ? [4.5, 12] : [7, 16];
    const [badgeX, badgeY] = [x + 11 * Math.cos(angle), y + 11 * Math.sin(angle)];
    return svg(
      "g",
      {
        class: "bz-arrow",
        style: `color:${colour}`,
        "data-move": squareName(from) + squareName(to),
      },
      svg(
        "g",
        {
          transform: `translate(${x},${y}) rotate(${(angle * 180) / Math.PI})`,
          opacity: faint ? 0.55 : 0.88,
        },
        svg("path", {
          d: `M9 0H${length - head + 0.5}`,
          "stroke-width": width,
          "stroke-dasharray": dashed && "7 4",
        }),
        svg("polygon", {
          points: `${length},0 ${length - head},${head * 0.6} ${length - head},${-head * 0.6}`,
        }),
      ),
      label != null && [
        svg("circle", { cx: badgeX, cy: badgeY, r: 7.5 }),
        svg("text", { x: badgeX, y: badgeY }, label),
      ],
    );
  }

  number({ square, text }) {
    const [x, y] = this.centre(square);
    return svg("text", { x, y, "data-square": squareName(square) }, text);
  }

  listen(onSquare) {
    const { element } = this;
    let [pressed, cursor] = [null, 12];
    const under = ({ clientX, clientY }) => {
      const point = new DOMPoint(clientX, clientY).matrixTransform(
        element.getScreenCTM().inverse(),
      );
      return this.squareAt(Math.floor(point.x / SIZE), Math.floor(point.y / SIZE));
    };
    const point = (square) => {
      cursor = square;
      fill(this.layers.cursor, this.tile(cursor, "", {}, 2));
    };
    element.setAttribute("role", "application");
    element.setAttribute("tabindex", 0);
    element.addEventListener("focus", () => point(cursor));
    element.addEventListener("pointerdown", (event) => {
      pressed = event.button === 0 ? under(event) : null;
      if (pressed !== null) onSquare(pressed);
    });
    element.addEventListener("pointerup", (event) => {
      const square = under(event);
      if (pressed !== null && square !== null && square !== pressed) onSquare(square);
      pressed = null;
    });
    element.addEventListener("keydown", (event) => {
      if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return; // Jupyter's.
      if (event.key in CURSOR_KEYS) {
        const [column, row] = this.corner(cursor).map(
          (value, axis) => value / SIZE + CURSOR_KEYS[event.key][axis],
        );
        point(this.squareAt(column, row) ?? cursor);
        const there = this.pieces[cursor];
        element.setAttribute(
          "aria-label",
          `${squareName(cursor)}, ${there ? pieceName(there) : "empty"}`,
        );
      } else if (event.key === "Enter" || event.key === " ") onSquare(cursor);
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    element.addEventListener("blur", () => element.setAttribute("aria-label", this.label));
  }
}
