// @ts-check
// The explorer with a kernel behind it: one view, kept in step with the model's `step` and `flipped`.

import { Kernel } from "./kernel.js";
import { View } from "./view.js";

// Each message to the kernel sets Jupyter's indicators redrawing, which costs more than a step does.
// So Python hears of a change once it is on screen, and of a quick run of them only now and then.
const AFTER_DRAWING = 25; // Milliseconds.
const BETWEEN_MESSAGES = 200;

/**
 * Show the explorer in `el`. The function that it returns takes it down.
 * @param {{ model: import("@anywidget/types").AnyModel, el: HTMLElement }} given
 */
export function render({ model, el }) {
  /** @type {Record<string, unknown>} */
  let unsent = {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let lastSent = -Infinity;
  const send = () => {
    const changes = Object.entries(unsent);
    clearTimeout(timer);
    [unsent, timer] = [{}, undefined];
    if (!changes.length) return;
    lastSent = performance.now();
    for (const [name, value] of changes) model.set(name, value);
    model.save_changes();
  };
  const kernel = new Kernel(model);
  const view = new View(kernel, (/** @type {string} */ name, /** @type {unknown} */ value) => {
    unsent[name] = value;
    timer ??= setTimeout(
      send,
      Math.max(AFTER_DRAWING, lastSent + BETWEEN_MESSAGES - performance.now()),
    );
  });
  view.element.addEventListener("focusout", send); // The user may be off to run a cell that reads it.

  const follow = () => {
    delete unsent.step;
    if (model.get("step") !== view.cursor.reported) view.cursor.follow(model.get("step"));
  };
  const flip = () => view.flip(model.get("flipped"));
  model.on("change:step", follow);
  model.on("change:flipped", flip);
  el.append(view.element);
  flip();
  follow();
  return () => {
    clearTimeout(timer);
    model.off("change:step", follow);
    model.off("change:flipped", flip);
    view.close();
    kernel.close();
  };
}
