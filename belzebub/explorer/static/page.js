// The explorer as a page of its own. The backend is the data that export.py has embedded.

import { address, followAddress } from "./address.js";
import { button, icon } from "./controls.js";
import { answersFromSteps } from "./recalled.js";
import { passes } from "./store.js";
import { View } from "./view.js";
import { count } from "./words.js";

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

class Embedded {
  live = false;

  constructor(data) {
    this.data = data;
    this.outline = data.outline;
  }

  pageOf(step) {
    return this.data.pages.findLastIndex((page) => page.first <= step);
  }

  page(number) {
    return unpacked(this.data.pages[number].packed);
  }

  async seek(start, direction, tests, store) {
    const wanted = (frame) => (frame.step - start) * direction > 0 && passes(frame, tests);
    for (
      let number = this.pageOf(start), page;
      (page = this.data.pages[number]);
      number += direction
    ) {
      if (
        (tests.hit && !page.hit) ||
        (tests.kinds && !tests.kinds.some((kind) => page.kinds.includes(kind)))
      )
        continue;
      const frames = await store.page(number);
      const frame = direction > 0 ? frames.find(wanted) : frames.findLast(wanted);
      if (frame) return { found: frame.step };
    }
    return { found: null };
  }

  async ask(ask, { node, move } = {}) {
    if (ask === "icicle" || ask === "audit") return unpacked(this.data[ask]);
    const prepared = await (this.whyNot ??= unpacked(this.data.whyNot));
    const answers = prepared[node] ?? (await answersFromSteps(view.store, node));
    return ask === "moves" ? answers.map(({ name }) => name) : answers[move];
  }
}

function switchTheme() {
  const isDark = getComputedStyle(view.element).colorScheme === "dark";
  document.documentElement.dataset.theme = isDark ? "light" : "dark";
}

async function copyLink() {
  const link = address(view.cursor.frame.step);
  try {
    await navigator.clipboard.writeText(link);
    view.say(`Copied the link to step ${count(view.cursor.frame.step)}.`);
  } catch {
    window.prompt("Copy this link:", link); // A frame or a plain http:// page has no clipboard.
  }
}

const data = JSON.parse(document.getElementById("trace").textContent);
const view = new View(new Embedded(data), () => {});
view.controls.extras.prepend(
  button("Copy a link to this step", copyLink, icon("link")),
  button("Light or dark theme", switchTheme, "◐"),
);
document.querySelector("main").append(view.element);
view.flip(data.flipped);
followAddress(view, data.step);

// The keys work as soon as the page opens, and the explorer is still the first tab stop.
document.addEventListener("keydown", (event) => {
  if (event.target === document.body) view.controls.press(event);
});
