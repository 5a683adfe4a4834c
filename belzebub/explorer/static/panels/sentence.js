// What happened at this step and why, in Python's own words.

import { html } from "../../../frontend/dom.js";
import { kindName, plural, tone } from "../words.js";

export class Sentence {
  constructor({ controls, outline }) {
    this.outline = outline;
    this.kind = html("span", {});
    this.facts = html("span", { class: "bz-muted" });
    this.status = html("span", { class: "bz-status", role: "status" });
    this.text = html("p", { class: "bz-text", "aria-live": "polite", "aria-atomic": "true" });
    const facts = html("div", { class: "bz-facts" }, this.kind, this.facts, controls.position);
    this.element = html("div", { class: "bz-sentence" }, facts, this.text, this.status);
  }

  show(frame) {
    const depth = frame.depth < 0 ? "quiescence" : `depth ${frame.depth}`;
    const isMistake = frame.step === this.outline.findings?.mistake?.step;
    this.element.dataset.tone = isMistake ? "high" : tone(frame.kind);
    this.kind.textContent =
      kindName(frame.kind) + (isMistake ? " ✗ first mistake" : "") + (frame.hit ? " ● breakpoint" : "");
    const facts = [
      `ply ${frame.ply}`,
      this.outline.hasDepth && depth,
      `${plural(frame.entered, "node")} so far`,
    ];
    this.facts.textContent = facts.filter(Boolean).join(" · ");
    if (this.text.textContent !== frame.text) this.text.textContent = frame.text;
  }

  say(text) {
    if (this.status.textContent !== text) this.status.textContent = text;
  }

  /** A screen reader cannot keep up with fast play. */
  hush(hushed) {
    this.text.setAttribute("aria-live", hushed ? "off" : "polite");
  }
}
