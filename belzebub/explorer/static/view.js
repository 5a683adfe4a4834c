// One explorer on screen: it lays the panels out, and gives them all the same frame.
//
// A panel is made with the view, and has an `element` and `show(frame, path)`, where `path` is the
// nodes from the root to the frame's own. If `isTouched(frame)`, its tab is marked.

import { Controls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { fill, html, shell } from "../../frontend/dom.js";
import { Audit } from "./panels/audit.js";
import { Diagram } from "./panels/diagram.js";
import { Icicle } from "./panels/icicle.js";
import { Position } from "./panels/position.js";
import { Reps } from "./panels/reps.js";
import { Sentence } from "./panels/sentence.js";
import { Source, Stack } from "./panels/source.js";
import { History, Killers, PVTable } from "./panels/tables.js";
import { Timeline } from "./panels/timeline.js";
import { Tree } from "./panels/tree.js";
import { WhyNot } from "./panels/why_not.js";
import { NumberLine } from "./panels/window.js";
import { findings, idleSwitches } from "./remarks.js";
import { Store, pathTo } from "./store.js";

const TABS = {
  tree: ["Tree", Tree],
  diagram: ["Diagram", Diagram],
  icicle: ["Icicle", Icicle],
  source: ["Source", Source],
  pv_table: ["PV table", PVTable],
  killers: ["Killers", Killers],
  history: ["History", History],
  reps: ["reps()", Reps],
  why_not: ["Why not?", WhyNot],
  audit: ["Audit", Audit],
};

/** Several panels in one place. They are plain buttons, since Left and Right are for stepping. */
class Tabs {
  constructor(view, names) {
    this.view = view;
    this.tabs = names.map((name) => {
      const [label, Panel] = TABS[name];
      const tab = { panel: view.make(name, Panel) };
      tab.button = html("button", { onclick: () => (this.choose(tab), view.redraw()) }, label);
      return tab;
    });
    const bar = html(
      "div",
      { class: "bz-tabs" },
      this.tabs.map((tab) => tab.button),
    );
    this.element = html(
      "div",
      { class: "bz-card bz-tabbed" },
      bar,
      this.tabs.map((tab) => tab.panel.element),
    );
    this.choose(this.tabs[0]);
  }

  choose(chosen) {
    this.chosen = chosen;
    for (const tab of this.tabs) {
      tab.panel.element.hidden = tab !== chosen;
      tab.button.setAttribute("aria-pressed", tab === chosen);
    }
  }

  show(frame, path) {
    for (const { button, panel } of this.tabs)
      button.classList.toggle("bz-touched", Boolean(panel.isTouched?.(frame)));
    this.chosen.panel.show(frame, path);
  }
}

export class View {
  flipped = false;

  /** `tell(name, value)` hears of each change that the user makes to `step` or `flipped`. */
  constructor(backend, tell) {
    const { outline } = backend;
    Object.assign(this, {
      backend,
      outline,
      tell,
      store: new Store(backend),
      parts: [],
      scrolls: [],
    });
    this.cursor = new Cursor(this.store, outline, this);
    this.controls = new Controls(this);
    this.sentence = this.make("sentence", Sentence);
    this.parts.push(this.controls, this.sentence);

    const add = (part) => (this.parts.push(part), part.element);
    const panel = (name, Panel) => outline.panels.includes(name) && add(this.make(name, Panel));
    const tabs = (names) => names.length > 0 && add(new Tabs(this, names));
    const column = (name, upper, lower) =>
      (upper || lower) &&
      html(
        "div",
        { class: `bz-column bz-${name} ${upper && name !== "left" ? "bz-tall" : ""}` },
        upper,
        lower,
      );
    const tabbed = outline.panels.filter((name) => name in TABS);
    const trees = tabbed.filter((name) => ["tree", "diagram", "icicle"].includes(name));
    const middle = trees.length ? trees : tabbed.slice(0, 1);

    this.element = fill(
      shell(
        "bz-explorer",
        "Search explorer. The Left and Right arrow keys step through the search.",
      ),
      outline.title ? html("div", { class: "bz-title" }, outline.title) : null,
      outline.notice ? html("p", { class: "bz-notice" }, outline.notice) : null,
      findings(this),
      panel("timeline", Timeline),
      this.controls.element,
      this.sentence.element,
      html(
        "div",
        { class: "bz-columns" },
        column("left", panel("board", Position)),
        column("middle", tabs(middle), panel("window", NumberLine)),
        column(
          "right",
          tabs(tabbed.filter((name) => !middle.includes(name))),
          panel("stack", Stack),
        ),
      ),
      idleSwitches(outline.unable),
    );
    this.element.addEventListener("keydown", (event) => this.controls.press(event));
    // Until it has a size it cannot scroll to its current line, and a notebook may hide it at any time.
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.redraw()));
    this.sizes.observe(this.element);
  }

  make(name, Panel) {
    const panel = new Panel(this);
    panel.element.dataset.panel = name;
    return panel;
  }

  show(frame) {
    const path = pathTo(frame);
    this.keepingFocus(() => this.parts.forEach((part) => part.show(frame, path)));
    this.element.dataset.step = frame.step;
    // All the measuring comes after all the drawing, so that the page is laid out only once.
    for (const [box, target] of this.scrolls.splice(0)) scrollWithin(box, target);
  }

  redraw() {
    if (this.cursor.frame) this.show(this.cursor.frame);
  }

  /** If a redraw removed the focused control, the next key would go to the notebook. */
  keepingFocus(draw) {
    const focused = this.element.getRootNode().activeElement;
    const wasInside = this.element.contains(focused);
    draw();
    if (wasInside && !focused.isConnected) this.element.focus({ preventScroll: true });
  }

  reveal(box, target) {
    if (target) this.scrolls.push([box, target]);
  }

  /** The disc that stands for a side. */
  disc(side) {
    return html("i", { class: `bz-side ${side === this.outline.maxSide ? "" : "bz-second"}` });
  }

  flip(flipped) {
    this.flipped = flipped;
    this.redraw();
  }

  turnBoard() {
    this.flip(!this.flipped);
    this.tell("flipped", this.flipped);
  }

  report(step) {
    this.tell("step", step);
  }

  say(text) {
    this.sentence.say(text);
  }

  refresh() {
    this.controls.refresh();
    this.sentence.hush(this.cursor.playing && this.cursor.speed > 1);
  }

  close() {
    this.closed = true;
    this.cursor.interrupt();
    this.sizes.disconnect();
  }
}

/** Unlike scrollIntoView, this never moves the notebook; and it stays still while it can. */
function scrollWithin(box, target) {
  const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
  const margin = Math.min(inner.height, outer.height / 5);
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    box.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  }
  if (inner.width < outer.width / 2 && (inner.left < outer.left || inner.right > outer.right)) {
    box.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}
