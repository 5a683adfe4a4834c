// The α–β window on a number line, and where the score fell.

import { fill, html } from "../../../frontend/dom.js";

const INFINITY = 100001;
const percent = (share) => `${(100 * share).toFixed(2)}%`;

export class NumberLine {
  constructor(view) {
    this.view = view;
    const { ticks, isTree } = view.outline;
    // In chess the scale is finest near zero, where the fight is, yet has room for a lost queen.
    const stretch = isTree ? (score) => score : (score) => Math.asinh(score / 70);
    const reach = stretch(ticks.at(-1)[0]);
    this.place = (score) =>
      Math.abs(score) >= INFINITY
        ? Number(score > 0)
        : Math.max(0.04, Math.min(0.96, 0.5 + (0.4 * stretch(score)) / reach));
    this.heading = html("div", { class: "bz-heading" });
    this.marks = html("div", {});
    const labels = ticks.map(([score, text]) =>
      html("span", { class: "bz-tick", style: `left:${percent(this.place(score))}` }, text),
    );
    this.axis = html("div", { class: "bz-axis", role: "img" }, labels, this.marks);
    this.element = html("div", { class: "bz-card bz-window" }, this.heading, this.axis);
  }

  show({ scores: [alpha, beta, score], written, ply }) {
    const [from, to] = [this.place(alpha), this.place(beta)];
    const [tone, where] =
      score <= alpha
        ? ["low", `${written[2]} ≤ α`]
        : score >= beta
          ? ["high", `${written[2]} ≥ β`]
          : ["exact", `α < ${written[2]} < β`];
    const player = this.view.player(ply);
    fill(
      this.heading,
      html("span", {}, `Window for ${player}`),
      score !== null && html("span", { "data-tone": tone }, `● ${where}`),
    );
    // The labels stand just outside the window, which may have no width, as far as the ends allow.
    const alphaAt = `right:clamp(var(--room), ${percent(1 - from)}, 100% - var(--room))`;
    const betaAt = `left:clamp(var(--room), ${percent(to)}, 100% - var(--room))`;
    this.marks.style.setProperty(
      "--room",
      `${Math.max(written[0].length, written[1].length) + 4}ch`,
    );
    fill(
      this.marks,
      html("span", {
        class: "bz-span",
        style: `left:${percent(from)};width:${percent(to - from)}`,
      }),
      html(
        "b",
        { class: "bz-edge-label", "data-tone": "low", style: alphaAt },
        `α = ${written[0]}`,
      ),
      html(
        "b",
        { class: "bz-edge-label", "data-tone": "high", style: betaAt },
        `β = ${written[1]}`,
      ),
      score !== null &&
        html("span", {
          class: "bz-dot",
          "data-tone": tone,
          style: `left:${percent(this.place(score))}`,
        }),
    );
    this.axis.setAttribute("aria-label", `α is ${written[0]} and β is ${written[1]}`);
  }
}
