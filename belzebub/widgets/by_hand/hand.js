// Alpha-beta by hand: form controls laid over a tree, in the order that the search meets them.

import { fill, html, shell, svg } from "../../frontend/dom.js";
import { allow, button, driven, isEnter, once, row, say } from "../common/driven.js";
import { caption, captionWidth, edge, place, players, triangle } from "../common/sketch.js";

const TYPED_SIGNS = { ">": "≥", "≥": "≥", "<": "≤", "≤": "≤", "=": "=" };

/** The diagram and its controls. `write(key, change)` hears of every edit. Unless the search `prunes`, there are only values. */
function build(given, room, write, prunes) {
  const nodes = given.map((node) => ({ ...node }));
  const digits = Math.max(2, ...nodes.map(({ leaf }) => (leaf ?? "").replace("…", "...").length));
  const [box, field] = [4 + 8 * digits, 42 + 9 * digits];
  const span = Math.max(...nodes.map(({ column }) => column));
  // Neighbours in a row must not overlap, however narrow the page.
  const widthOf = (node) => Math.max(captionWidth(node) + 6, node.leaf === null ? field + 6 : box + 1);
  const byRow = [...nodes].sort((a, b) => a.ply - b.ply || a.column - b.column);
  const needs = byRow.slice(1).map((node, n) => {
    const left = byRow[n];
    return left.ply === node.ply ? (widthOf(left) + widthOf(node)) / 2 / (node.column - left.column) : 0;
  });
  const named = nodes.some((node) => node.caption) ? 14 : 0; // Room for names above and below.
  const overhang = Math.max(...nodes.map(captionWidth)) / 2;
  const side = Math.max(overhang, nodes.some(({ leaf, column }) => leaf === null && (column < 0.9 || column > span - 0.9)) ? field / 2 + 4 : box / 2 + 4);
  const across = Math.max(...needs, Math.min(64, (room - 46 - 2 * side) / Math.max(span, 1)));
  const { width, height } = place(nodes, { across, down: 96 + named, top: 22 + named, bottom: 34 + named, side });
  const at = (x, y) => `left:${x}px;top:${y}px`;

  for (const node of nodes) {
    const { key, name, x, y, leaf, above } = node;
    const toggle = () => prunes && write(key, (entry) => ({ cut: !entry.cut }));
    if (above) {
      node.edge = edge(node, 42, leaf === null ? 14 : 12);
      node.edge.addEventListener("click", toggle);
      const label = leaf === null ? `Prune ${name}` : `Prune leaf ${leaf}, ${node.caption || `child ${key.split(".").pop()}`} of ${above.name}`;
      const style = leaf === null ? at(x - 28, y - 2) : `${at(x, y)};width:${box}px`;
      node.cut = button(leaf ?? "✂", toggle, { class: leaf === null ? "bz-scissors" : "bz-leaf", style, "aria-label": label, title: label });
      if (!prunes) node.cut = leaf === null ? null : html("span", { class: "bz-leaf", style }, leaf);
      node.branch = html("span", { class: "bz-ticked", style: leaf === null ? at(x - 28, y - 22) : at(x, y + 23 + named), "aria-hidden": "true" });
    }
    const fits = leaf === null && (node.caption || name).length <= 2; // Inside its triangle.
    node.label = fits ? null : caption(node, leaf === null ? (node.isMax ? -20 : -17) : 26);
    if (leaf !== null) continue;
    node.shape = svg("g", { transform: `translate(${x},${y})` }, svg("path", { d: "M0 0V42", class: "bz-stem" }), triangle(node.isMax, 16), fits && svg("text", { y: node.isMax ? 8 : 2 }, node.caption || name));
    const onchange = () => write(key, () => ({ sign: node.sign.value }));
    node.sign = html("select", { "aria-label": `Sign at ${name}`, onchange }, [..."=≥≤"].map((sign) => html("option", {}, sign)));
    // Typing "<=2" into the box sets the sign too.
    const oninput = () => {
      const typed = node.number.value.match(/[<>≤≥]/)?.[0] ?? (node.number.value.startsWith("=") && !node.justSigned ? "=" : null);
      node.justSigned = Boolean(typed);
      const value = node.number.value.replace(/[<>≤≥=]/g, "");
      write(key, () => (typed && prunes ? { sign: TYPED_SIGNS[typed], value } : { value }));
    };
    node.number = html("input", { "aria-label": `Value at ${name}`, autocomplete: "off", maxlength: 24, oninput });
    node.field = html("span", { class: "bz-field", style: `${at(x, y + 30)};width:${field}px` }, prunes && node.sign, node.number);
    node.value = html("span", { class: "bz-ticked", style: at(x + 26, y), "aria-hidden": "true" });
  }
  const controls = (node) => [node.cut, node.branch, nodes.filter(({ above }) => above === node).map(controls), node.field, node.value];
  const drawing = svg("svg", { width, height, "aria-hidden": "true" }, players(nodes), nodes.map((node) => [node.edge, node.shape]), nodes.map((node) => node.label));
  return { nodes, element: html("div", { class: `bz-sheet${prunes ? "" : " bz-unpruned"}`, style: `width:${width}px` }, drawing, controls(nodes[0])) };
}

function paint(nodes, work, marks, isLocked) {
  for (const node of nodes) {
    const { sign = "=", value = "", cut = false } = work[node.key] ?? {};
    const isBelowCut = Boolean(node.above?.isGone);
    node.isGone = cut || isBelowCut;
    if (node.above) {
      Object.assign(node.edge.dataset, { state: node.isGone ? "cut" : "done", snipped: cut && !isBelowCut });
    }
    if (node.cut?.matches("button")) {
      node.cut.setAttribute("aria-pressed", String(node.isGone));
      node.cut.disabled = isBelowCut;
    }
    if (node.field) {
      node.sign.value = sign;
      if (node.number.value !== value) node.number.value = value;
      node.number.readOnly = node.sign.disabled = isLocked;
      node.field.hidden = node.isGone;
      node.shape.dataset.gone = node.isGone;
    }
    for (const part of ["branch", "value"].filter((name) => node[name])) {
      const mark = marks.find((each) => each.key === node.key && each.part === part);
      fill(node[part], mark && (mark.hint ? "✗" : "✓")).className = `bz-ticked bz-${mark?.hint ? "wrong" : "correct"}`;
      if (part === "value") node.number.setAttribute("aria-invalid", String(Boolean(mark?.hint)));
    }
  }
}

export default driven((act) => {
  let [view, diagram, edition, room, work, unheard] = [null, null, null, 0, {}, null];
  const write = (key, change) => {
    if (!view.answer) {
      [work, unheard] = [{ ...work, [key]: { ...work[key], ...change(work[key] ?? {}) } }, Math.random()];
      act("write", { edition, work, stroke: unheard });
    }
    show(view);
  };
  const sketch = html("div", { class: "bz-sketch" });
  const [title, help, summary, hints] = [html("strong"), html("span"), html("p"), html("ul")];
  const check = button("Check", () => act("check"), { class: "bz-primary" });
  const answer = button("", () => act("answer", { show: !view.answer }));
  const clear = button("Clear", () => act("clear"));
  const back = button("Back to earlier work", () => act("back"));
  const use = () => act("type", { text: typed.value });
  const typed = html("input", { spellcheck: "false", onkeydown: (event) => isEnter(event) && use() });
  const element = fill(
    shell("bz-driven bz-hand", "Alpha-beta by hand"),
    html(
      "div",
      { class: "bz-pile" },
      html("p", {}, title, help),
      sketch,
      row(check, answer, clear, button("New tree", once(() => act("new"))), back),
      html("div", { role: "status" }, summary, hints),
      row(html("label", { class: "bz-typed" }, "Your own tree", typed), button("Use it", use)),
    ),
  );
  const layOut = () => {
    room = sketch.clientWidth;
    diagram = build(view.tree, room || 600, write, view.prunes);
    fill(sketch, diagram.element);
  };
  new ResizeObserver(() => requestAnimationFrame(() => {
    if (sketch.clientWidth === room || sketch.matches(":focus-within")) return;
    layOut();
    show(view);
  })).observe(sketch);

  function show(given) {
    view = given;
    // Until Python has heard the last key, its copy of the work is behind this one.
    if (view.stroke === unheard || view.edition !== edition) unheard = null;
    if (unheard === null) work = view.work;
    if (view.edition !== edition) {
      edition = view.edition;
      typed.value = view.text;
      say(title, `${view.title}. `);
      element.setAttribute("aria-label", view.title);
      say(help, view.help);
      layOut();
    }
    const report = view.answer ? null : view.report;
    // A mark lasts as long as the entry that earned it.
    const written = (entries, key) => String(["sign", "value", "cut"].map((name) => entries[key]?.[name]));
    const stands = ({ key }) => written(work, key) === written(report.work, key);
    const marks = report?.marks.filter(stands) ?? [];
    const isCurrent = report && view.tree.every(stands);
    paint(diagram.nodes, view.answer ?? work, marks, Boolean(view.answer));
    say(summary, view.answer ? "This is the answer. Your own work is kept." : isCurrent ? `${report.solved ? "✓ " : ""}${report.summary}` : "");
    summary.className = isCurrent && report.solved ? "bz-correct" : "";
    const texts = marks.map(({ hint }) => hint).filter(Boolean);
    if (hints.textContent !== texts.join("")) fill(hints, texts.map((text) => html("li", {}, text)));
    say(answer, view.answer ? "Hide answer" : "Show answer");
    [check, clear].forEach((each) => allow(each, !view.answer));
    back.hidden = !view.canGoBack;
  }
  return { element, show };
});
