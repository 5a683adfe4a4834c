// @ts-check
// The workbench's controls for the options. switches.py says what they show.

import { fill, html } from "../../frontend/dom.js";
import { row, say } from "../common/driven.js";
import { field, numberBox, put } from "./fields.js";

/**
 * @typedef {{ name: string, label: string, isOn: boolean, canAct: boolean }} Tick
 * @typedef {object} Switches
 * @property {Tick[]} ticks
 * @property {number} aspiration
 * @property {number} widest
 * @property {boolean} canAspire
 * @property {string} repetition
 * @property {string[]} presets
 * @property {string} preset Empty if the switches are those of none.
 * @property {string[]} own The parts that a student's functions have replaced.
 */

const DETECTORS = { stanback: "reps()", exact: "Exact", "": "Off" };

/**
 * @param {import("../common/exploring.js").Act} act
 * @param {Switches} first
 */
export function switches(act, first) {
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    act("switch", { name, value });
  const boxes = first.ticks.map(({ name }) => {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => set(name, box.checked));
    return box;
  });
  const aspiration = numberBox(0, first.widest, (width) => set("aspiration", width || null));
  const repetition = html(
    "select",
    {},
    Object.entries(DETECTORS).map(([value, text]) => html("option", { value }, text)),
  );
  repetition.addEventListener("change", () => set("repetition", repetition.value || null));
  const preset = html(
    "select",
    {},
    first.presets.map((name) => html("option", {}, name)),
    html("option", { value: "", disabled: true }, "Custom"),
  );
  preset.addEventListener("change", () => act("preset", { name: preset.value }));
  const own = html("p", { class: "bz-small" });
  const ticks = fill(
    html("div", { class: "bz-ticks", role: "group", "aria-label": "Switches" }),
    first.ticks.map(({ label }, n) => html("label", {}, boxes[n], label)),
  );
  const others = row(
    field("Preset", preset),
    field("Aspiration (0: off)", aspiration),
    field("Repetition", repetition),
  );

  /** @param {Switches} view */
  function show(view) {
    view.ticks.forEach(({ isOn, canAct }, n) =>
      Object.assign(boxes[n], { checked: isOn, disabled: !canAct }),
    );
    put(aspiration, view.aspiration);
    aspiration.disabled = !view.canAspire;
    repetition.value = view.repetition;
    preset.value = view.preset;
    say(own, `Your own functions: ${view.own.join(", ")}.`);
    own.hidden = !view.own.length;
  }
  return { elements: [ticks, others, own], show };
}
