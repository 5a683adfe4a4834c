// The textbook's node-and-edge diagram, filled in as the search goes.
//
// A small tree is drawn whole. Of a large one, it draws the way to this step and what lies beside it.
// As in the textbooks, every score is for the player at the root, who maximises.

import { fill, html, svg } from "../../../frontend/dom.js";
import { plural, signTone } from "../words.js";
import { bestSoFar, fold } from "./folding.js";

const RADIUS = 11;
const LEAST_SCALE = 0.7; // A drawing that would have to shrink further scrolls, unless asked to fit.

/** The shape of what is to be drawn: `{ kind, children }`, where a kind is node, pruned or more. */
function shapeOf(row, frame, path) {
  const isSmall = path[0].small;
  const node = isSmall
    ? frame.nodes.get(row.start)
    : path[row.ply]?.start === row.start
      ? path[row.ply]
      : null;
  if (!node) return { kind: "node", row, children: [] };
  const children = (isSmall ? node.children : fold(node, frame.step, 1)).map((item) =>
    item.folded
      ? { kind: "more", text: `${item.folded.length} more`, children: [] }
      : shapeOf(item, frame, path),
  );
  const cutAt = node.end === null ? Infinity : node.end - 1;
  const pruned = (branch) => ({
    kind: "pruned",
    cutAt,
    text: branch.map ? "" : branch,
    children: branch.map?.(pruned) ?? [],
  });
  if (isSmall && node.pruned)
    children.push(...node.pruned.map((branch) => ({ ...pruned(branch), isCut: true })));
  else if (node.unsearched > 0)
    children.push({
      kind: "pruned",
      cutAt,
      isCut: true,
      text: plural(node.unsearched, "move"),
      children: [],
    });
  return { kind: "node", row, node, children };
}

/** Give each shape a column and a level. Returns the shapes, parents first. */
function layOut(root, isCompact) {
  const shapes = [];
  let leaves = 0;
  const place = (shape, level, parent) => {
    shapes.push(Object.assign(shape, { level, parent }));
    const { children } = shape;
    // Only one node of a level has children here, and those make a straight spine.
    if (isCompact && parent) {
      const spine = parent.children.findIndex((sibling) => sibling.node);
      shape.column =
        parent.children.indexOf(shape) - (spine < 0 ? (parent.children.length - 1) / 2 : spine);
    } else shape.column = 0;
    children.forEach((child) => place(child, level + 1, shape));
    if (!isCompact)
      shape.column = children.length ? (children[0].column + children.at(-1).column) / 2 : leaves++;
  };
  place(root, 0, null);
  return shapes;
}

export class Diagram {
  constructor(view) {
    this.view = view;
    const [max, min] = view.outline.players;
    this.box = html("div", {
      class: "bz-scroll",
      tabindex: 0,
      role: "group",
      "aria-label": "Diagram of the tree",
    });
    const legend = `△ ${max} moves, ▽ ${min} moves. Every score is for ${max}. Dashed branches are cut off.`;
    this.fit = html(
      "button",
      { onclick: () => ((this.isWhole = !this.isWhole), view.redraw()) },
      "Fit",
    );
    this.element = html(
      "div",
      { class: "bz-panel bz-diagram" },
      this.box,
      html("p", { class: "bz-caption" }, legend, this.fit),
    );
  }

  show(frame, path) {
    const { box, view } = this;
    const shapes = layOut(shapeOf(path[0], frame, path), !path[0].small);
    const columns = shapes.map((shape) => shape.column);
    const [left, right] = [Math.min(...columns), Math.max(...columns)];
    const levels = Math.max(...shapes.map((shape) => shape.level), 1);
    // Units are pixels at the usual size of type, so that the drawing grows with the text.
    const zoom = parseFloat(getComputedStyle(box).fontSize) / 14 || 1;
    const [roomX, roomY] = [(box.clientWidth - 2) / zoom, (box.offsetHeight - 18) / zoom];
    const across = Math.min(
      90,
      Math.max(view.outline.isTree ? 25 : 60, (roomX - 20) / (right - left + 1)),
    );
    const width = Math.max(roomX, across * (right - left + 1) + 20);
    const scale = this.isWhole || roomX / width >= LEAST_SCALE ? Math.max(roomX, 1) / width : 1;
    const down = Math.min(
      110 / scale,
      Math.max(view.outline.isTree ? 44 : 56, (roomY / scale - 66) / levels),
    );
    const height = down * levels + 66;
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
      shapes.map((shape) => this.mark(shape, frame)),
    );
    fill(box, drawing);
    view.reveal(box, drawing.querySelector(".bz-current"));
  }

  mark({ kind, row, node, text, state, x, y, level, children }, frame) {
    const { cursor, outline } = this.view;
    const attributes = { class: `bz-shape bz-${state}`, transform: `translate(${x},${y})` };
    if (kind === "more") return svg("g", attributes, svg("text", { y: 4 }, text));
    const tip = level % 2 ? RADIUS : -RADIUS;
    const isLeaf =
      outline.isTree && (row ? row.endedBy === "evaluation" : typeof text === "number");
    const figure = isLeaf
      ? svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 3 })
      : svg("polygon", { points: `0,${tip} ${RADIUS},${-0.75 * tip} ${-RADIUS},${-0.75 * tip}` });
    if (kind === "pruned")
      return svg("g", attributes, figure, state === "cut" && svg("text", { y: 26 }, text));

    // A leaf's value is known a step before the node is left.
    const isKnown =
      row.end !== null && frame.step >= row.end - (row.size === 1 && row.endedBy ? 1 : 0);
    const verdict = isKnown ? row.rootVerdict : node && bestSoFar(node, frame.step)?.text;
    const place = children.length
      ? { x: RADIUS + 3, y: 0, class: "bz-value bz-beside" }
      : { y: 26, class: "bz-value" };
    const name = !outline.isTree && level > 0 && state !== "later" && row.name;
    if (row.start === frame.node) attributes.class += " bz-current";
    return svg(
      "g",
      { ...attributes, "data-node": row.start, onclick: () => cursor.goTo(row.start) },
      svg("circle", { r: RADIUS + 6 }),
      figure,
      name &&
        svg(
          "text",
          { y: -16, class: row.reason === "null" ? "bz-pass" : row.depth < 0 && "bz-quiescent" },
          name,
        ),
      verdict &&
        svg(
          "text",
          { ...place, "data-tone": isKnown && !isLeaf ? signTone(verdict) : "plain" },
          shorten(verdict),
        ),
    );
  }
}

const shorten = (verdict) => verdict.replace("= ", "").replace(/(mated?) at ply \d+/, "$1");

function stateOf({ kind, row, cutAt }, frame, path) {
  if (kind === "more") return "more";
  if (kind === "pruned") return frame.step >= cutAt ? "cut" : "later";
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
