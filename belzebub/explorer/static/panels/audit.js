// The null-move audit: each cutoff searched again without null move.

import { fill, html } from "../../../frontend/dom.js";
import { count, plural } from "../words.js";
import { captioned } from "./tables.js";

export class Audit {
  constructor(view) {
    this.view = view;
    [this.element, this.body] = captioned(
      "Null-move audit",
      "Each null-move cutoff is searched again without null move.",
    );
    this.all = html("button", { onclick: () => this.run() }, "Audit every cutoff");
    this.one = html("button", { hidden: true, onclick: () => this.runOne() }, "Audit this cutoff");
    this.report = html("div", { class: "bz-answer", "aria-live": "polite" });
    fill(
      this.body,
      view.backend.live && html("div", { class: "bz-bar" }, this.all, this.one),
      this.report,
    );
    if (!view.backend.live) this.run();
  }

  isTouched = (frame) => frame.kind === "null_cutoff";

  show(frame) {
    this.step = frame.step;
    if (!this.isTouched(frame) && this.one.matches(":focus")) this.all.focus();
    this.one.hidden = !this.isTouched(frame);
  }

  say(...content) {
    this.view.keepingFocus(() => fill(this.report, content));
  }

  async runOne() {
    try {
      const row = await this.view.backend.ask("audit_one", { step: this.step });
      const cost = `The cutoff cost ${plural(row.nodes, "node")}, and the real search ${count(row.nodes_without)}.`;
      this.say(
        html(
          "p",
          {},
          html("b", {}, `${row.wrong ? "✗ Wrong" : "✓ Right"} after ${row.line}. `),
          `${row.text} ${cost}`,
        ),
      );
    } catch (error) {
      this.say(html("p", { class: "bz-error" }, error.message));
    }
  }

  /** Python answers a little at a time, so a second press can stop it. */
  async run() {
    const { backend } = this.view;
    const run = (this.running = this.running ? null : {});
    this.all.textContent = run ? "Stop" : "Audit every cutoff";
    try {
      while (run && run === this.running && !this.view.closed) {
        const report = await backend.ask("audit");
        this.draw(report);
        if (report.done === report.total || !backend.live) break;
      }
    } catch (error) {
      this.say(html("p", { class: "bz-error" }, error.message));
    }
    if (run && run === this.running) this.run();
  }

  draw({ done, total, text, wrong }) {
    const item = (row) =>
      html(
        "li",
        {},
        html(
          "button",
          { onclick: () => this.view.cursor.goTo(row.step) },
          `✗ Step ${count(row.step)}`,
        ),
        html("b", {}, ` ${row.line} `),
        row.text,
      );
    this.say(
      done < total &&
        html("p", { class: "bz-muted" }, `The first ${count(done)} of ${count(total)} cutoffs:`),
      html("p", {}, text),
      wrong.length > 0 && html("ul", {}, wrong.map(item)),
    );
  }
}
