// @ts-check
// Boxes to type in, whose contents live in Python.

import { html } from "../../frontend/dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return html("label", {}, label, control);
}

/**
 * Show Python's value, unless the user is typing there: then it is only a late echo.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {string | number} value
 */
export function put(box, value) {
  const isTyping = box.matches(":focus") && box.dataset.typed;
  if (!isTyping && box.value !== String(value)) box.value = String(value);
}

/**
 * Call `hear` at a pause in the typing, and at once if the user turns to something else.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {() => void} hear
 */
export function onTyping(box, hear) {
  let timer = 0;
  const send = () => {
    if (timer) hear();
    window.clearTimeout(timer);
    timer = 0;
  };
  box.addEventListener("input", () => {
    box.dataset.typed = "true";
    window.clearTimeout(timer);
    timer = window.setTimeout(send, 200);
  });
  box.addEventListener("blur", () => {
    send();
    delete box.dataset.typed;
  });
}

/**
 * A box for a whole number. One that is out of range becomes the nearest that is not.
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => void} hear
 * @returns {HTMLInputElement}
 */
export function numberBox(min, max, hear) {
  const box = html("input", { type: "number", min, max });
  const value = () => Math.max(min, Math.min(max, Math.round(Number(box.value))));
  onTyping(box, () => hear(value()));
  box.addEventListener("blur", () => (box.value = String(value())));
  return box;
}
