// The textbook's node-and-edge diagram, filled in as the search goes.
//
// A small tree is drawn whole, as Python has laid it out. Of a large one, it draws the way to this
// step and what lies beside it.

import { fill, html, svg } from "../../../frontend/dom.js";
import { plural, signTone } from "../words.js";
import { bestSoFar, fold } from "./folding.js";

const RADIUS = 11;
const LEAST_SCALE = 0.7; // A drawing that would have to shrink further scrolls, unless asked to fit.
const LETTER = 8.2; // The width of one, at most.
const LONGEST_NAME = 14;

/** Shapes come parents first. Each has a `kind` (node, pruned or more), a `column` and a `level`. */
function wholeTree(frame, root) {
  const shapes = root.whole.map((shape) => {
    const node = frame.nodes.get(shape.start);
    return node ? { ...shape, kind: "node", row: node, node } : { ...shape, kind: "pruned" };
  });
  for (const shape of shapes) shape.parent = shapes[shape.above];
  return shapes;
}

/** The way to this step is a straight spine, with each node's nearest children on either side. */
function spine(frame, path) {
  const shapes = [{ kind: "node", row: path[0], node: path[0], column: 0, level: 0 }];
  for (const node of path) {
    const parent = shapes.findLast((shape) => shape.node === node);
    if (!parent) break;
    const next = path[node.ply + 1];
    const children = fold(node, frame.step, 1).map((row) =>
      row.folded
        ? { kind: "more", text: `${row.folded.length} more` }
        : { kind: "node", row, node: row.start === next?.start ? next : null },
    );
    if (node.unsearched > 0) {
      const cutAt = node.end === null ? null : node.end - 1;
      const text = plural(node.unsearched, "move");
      children.push({ kind: "pruned", cutAt, isCut: true, isLeaf: true, text });
    }
    const middle = children.findIndex((child) => child.node);
    children.forEach((child, index) => {
      // Those to the right stand further off, to leave room for the spine's own value.
      const column =
        middle < 0 ? index - (children.length - 1) / 2 : index - middle + 0.6 * (index > middle);
      shapes.push({ ...child, column, level: node.ply + 1, parent });
    });
  }
  return shapes;
}

const widthOf = (text) => String(text ?? "").length * LETTER;

/** Tell each shape its neighbour. Returns the least width of a column at which no labels meet. */
function spacing(shapes) {
  const half = ({ row, text, name }) =>
    Math.max(2 * RADIUS, widthOf(shorten(row?.value ?? text ?? "")), 0.9 * widthOf(name)) / 2;
  const last = new Map();
  let least = 25;
  for (const shape of shapes) {
    const left = last.get(shape.level);
    last.set(shape.level, shape);
    if (shape.parent) shape.parent.isBranch = true;
    if (!left) continue;
    left.next = shape;
    least = Math.max(least, (half(left) + half(shape) + (shape.name || left.name ? 8 : 3)) / (shape.column - left.column));
  }
  return least;
}

export class Diagram {
  constructor(view) {
    this.view = view;
    this.box = html("div", {
      class: "bz-scroll",
      tabindex: 0,
      role: "group",
      "aria-label": "Diagram of the tree",
    });
    this.fit = html(
      "button",
      { onclick: () => ((this.isWhole = !this.isWhole), view.redraw()) },
      "Fit",
    );
    this.element = html(
      "div",
      { class: "bz-panel bz-diagram" },
      this.box,
      html("p", { class: "bz-caption" }, view.outline.captions.diagram, this.fit),
    );
  }

  show(frame, path) {
    const { box, view } = this;
    const shapes = path[0].whole ? wholeTree(frame, path[0]) : spine(frame, path);
    const { hasNames } = view.outline;
    for (const shape of shapes)
      shape.name = hasNames && shape.level > 0 ? clipped(shape.row?.name ?? shape.name ?? "") : "";
    const columns = shapes.map((shape) => shape.column);
    const [left, right] = [Math.min(...columns), Math.max(...columns)];
    const levels = Math.max(...shapes.map((shape) => shape.level), 1);
    // Units are pixels at the usual size of type, so that the drawing grows with the text.
    const zoom = parseFloat(getComputedStyle(box).fontSize) / 14 || 1;
    const [roomX, roomY] = [(box.clientWidth - 2) / zoom, (box.offsetHeight - 18) / zoom];
    const across = Math.max(spacing(shapes), Math.min(90, (roomX - 20) / (right - left + 1)));
    const width = Math.max(roomX, across * (right - left + 1) + 20);
    const scale = this.isWhole || roomX / width >= LEAST_SCALE ? Math.max(roomX, 1) / width : 1;
    const down = Math.min(
      110 / scale,
      Math.max(hasNames ? (path[0].whole ? 72 : 62) : 48, (roomY / scale - 66) / levels),
    );
    const height = down * levels + 68;
    for (const shape of shapes) {
      shape.x = width / 2 + (shape.column - (left + right) / 2) * across;
      shape.y = 28 + shape.level * down;
      shape.state = stateOf(shape, frame, path);
    }
    this.fit.hidden = roomX / width >= LEAST_SCALE;
    this.fit.setAttribute("aria-pressed", Boolean(this.isWhole));
    const drawing = svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        width: width * zoom * scale,
        height: height * zoom * scale,
        role: "img",
        "aria-label": describe(shapes),
      },
      shapes.slice(1).map((shape) => edge(shape, frame)),
      shapes.map((shape) => this.mark(shape, frame, width)),
    );
    fill(box, drawing);
    view.reveal(box, drawing.querySelector(".bz-current"));
  }

  mark(shape, frame, width) {
    const { kind, row, node, text, name, state, x, y, isBranch, next } = shape;
    const { isLeaf, side } = row ?? shape;
    const { cursor, outline } = this.view;
    const attributes = { class: `bz-shape bz-${state}`, transform: `translate(${x},${y})` };
    if (kind === "more") return svg("g", attributes, svg("text", { y: 4 }, text));
    const tip = side === outline.maxSide ? -RADIUS : RADIUS;
    const figure = isLeaf
      ? svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 3 })
      : svg("polygon", { points: `0,${tip} ${RADIUS},${-0.75 * tip} ${-RADIUS},${-0.75 * tip}` });
    const look = row?.reason === "null" ? "bz-pass" : row?.depth < 0 && "bz-quiescent";
    const isNamed = name && (state !== "later" || outline.hasTree);
    const above = isNamed && svg("text", { y: -19, class: `bz-name ${look || ""}` }, name);
    if (kind === "pruned")
      return svg("g", attributes, figure, above, state === "cut" && svg("text", { y: 30 }, text));

    // A leaf's value is known a step before the node is left.
    const isKnown =
      row.end !== null && frame.step >= row.end - (row.size === 1 && row.endedBy ? 1 : 0);
    const value = isKnown ? row.value : node && bestSoFar(node, frame.step)?.text;
    // The value stands clear of the edges below the shape, if there is room for it at its side.
    const room = (next ? next.x - (next.text ? widthOf(next.text) / 2 : RADIUS + 6) : width) - x;
    const place =
      isBranch && value && room > RADIUS + 8 + widthOf(shorten(value))
        ? { x: RADIUS + 8, y: 4, class: "bz-value bz-beside" }
        : { y: 30, class: "bz-value" };
    if (row.start === frame.node) attributes.class += " bz-current";
    return svg(
      "g",
      { ...attributes, "data-node": row.start, onclick: () => cursor.goTo(row.start) },
      svg("circle", { r: RADIUS + 5 }),
      figure,
      above,
      value &&
        svg(
          "text",
          { ...place, "data-tone": isKnown && !isLeaf ? signTone(value) : "plain" },
          shorten(value),
        ),
    );
  }
}

const shorten = (value) => value.replace("= ", "").replace(/(mated?) at ply \d+/, "$1");
const clipped = (name) =>
  name.length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;

function stateOf({ kind, row, cutAt }, frame, path) {
  if (kind === "more") return "more";
  if (kind === "pruned") return cutAt !== null && frame.step >= cutAt ? "cut" : "later";
  return path[row.ply]?.start === row.start ? "open" : row.start > frame.step ? "later" : "done";
}

function edge({ x, y, parent, state, row, isCut }, frame) {
  const isBest =
    row &&
    parent.node.endedBy !== "beta_cutoff" &&
    bestSoFar(parent.node, frame.step)?.child === row.start;
  const [fromX, fromY] = [parent.x, parent.y + 8];
  const [midX, midY] = [fromX + 0.6 * (x - fromX), fromY + 0.6 * (y - 9 - fromY)];
  const angle = (Math.atan2(y - 9 - fromY, x - fromX) * 180) / Math.PI;
  return [
    svg("line", {
      x1: fromX,
      y1: fromY,
      x2: x,
      y2: y - 9,
      class: `bz-edge bz-${state} ${isBest ? "bz-best-edge" : ""}`,
    }),
    isCut &&
      state === "cut" &&
      svg("path", {
        class: "bz-snip",
        d: "M-4-7L-2 7M2-7L4 7",
        transform: `translate(${midX},${midY}) rotate(${angle})`,
      }),
  ];
}

function describe(shapes) {
  const visited = shapes.filter(({ state }) => state === "open" || state === "done").length;
  const cut = shapes.filter(({ state, isCut }) => isCut && state === "cut").length;
  return `Nodes visited: ${visited}. Branches cut off: ${cut}. The Tree panel has the same as text.`;
}
