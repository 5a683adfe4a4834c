// "Why not this move?", asked of the root or of the node on show.

import { fill, html } from "../../../frontend/dom.js";
import { count } from "../words.js";
import { numbered } from "./position.js";
import { captioned } from "./tables.js";

export class WhyNot {
  node = null; // The first step of the node that is asked about, or null for the root.

  constructor(view) {
    this.view = view;
    const { live } = view.backend;
    const caption = live
      ? "Choose a move, to learn what the search proved about it."
      : "In a notebook, any node can be asked, and a move searched afresh.";
    [this.element, this.body] = captioned("Why not this move?", caption);
    this.place = html("b", {});
    this.moves = html("div", { class: "bz-moves" });
    this.answer = html("div", { class: "bz-answer", "aria-live": "polite" });
    const here = html("button", { onclick: () => this.askAt(this.path) }, "This node");
    const root = html("button", { onclick: () => this.askAt([]) }, "The root");
    fill(
      this.body,
      html(
        "div",
        { class: "bz-bar" },
        this.place,
        live && html("div", { class: "bz-group" }, root, here),
      ),
      this.moves,
      this.answer,
    );
  }

  show(frame, path) {
    if (!this.path) this.askAt([]);
    this.path = path;
  }

  /** Only the newest question's answer is shown. */
  async ask(request, about, draw) {
    const question = (this.question = {});
    const say = (...content) => this.view.keepingFocus(() => fill(this.answer, content));
    if (about.exact) say(html("p", { class: "bz-muted" }, "Searching…"));
    try {
      const answer = await this.view.backend.ask(request, { node: this.node, ...about });
      if (question === this.question) say(draw(answer));
    } catch (error) {
      if (question === this.question) say(html("p", { class: "bz-error" }, error.message));
    }
  }

  askAt(path) {
    this.node = path.at(-1)?.start ?? null;
    this.place.textContent = path.length > 1 ? `After ${numbered(path).join(" ")}` : "At the root";
    fill(this.moves);
    this.ask("moves", {}, (names) => {
      fill(
        this.moves,
        names.map((name) =>
          html(
            "button",
            { "aria-pressed": "false", onclick: () => this.askAbout(name, false) },
            name,
          ),
        ),
      );
      return !names.length && html("p", { class: "bz-muted" }, "There is no move here.");
    });
  }

  askAbout(move, exact) {
    const { backend, cursor } = this.view;
    for (const button of this.moves.children)
      button.setAttribute("aria-pressed", button.textContent === move);
    this.ask("why_not", { move, exact }, ({ text, step }) => [
      html("p", {}, text),
      html(
        "div",
        { class: "bz-bar" },
        html("button", { onclick: () => cursor.goTo(step) }, `Go to step ${count(step)}`),
        backend.live &&
          !exact &&
          html("button", { onclick: () => this.askAbout(move, true) }, "Search it afresh"),
      ),
    ]);
  }
}
