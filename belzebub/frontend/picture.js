// @ts-check
// A state of any game, from the game's own picture or text.

import { html } from "./dom.js";

const LONGEST_LINE = 40; // In letters. A longer one wraps, or its letters would be too small.

/**
 * A square that fills its parent's width. An SVG is shown as an image, where no script can run.
 * @param {{ text: string, svg?: string | null }} state What Python's `View.picture` gives.
 * @returns {HTMLElement}
 */
export function picture({ text, svg }) {
  if (svg) {
    const src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
    const image = html("img", { src, alt: text, onerror: () => image.replaceWith(written(text)) });
    return html("div", { class: "bz-state" }, image);
  }
  return html("div", { class: "bz-state" }, written(text));
}

/** @param {string} text */
function written(text) {
  const lengths = text.split("\n").map((line) => line.length || 1);
  const columns = Math.min(LONGEST_LINE, Math.max(...lengths));
  const rows = lengths.reduce((sum, length) => sum + Math.ceil(length / columns), 0);
  return html("pre", { style: `--columns:${columns};--rows:${rows}`, tabindex: rows > 16 && 0 }, text);
}
