// @ts-check
// The browser's half of exploring.py: it asks after a running search, and holds the explorer.

import { render as renderExplorer } from "../../explorer/static/live.js";
import { html } from "../../frontend/dom.js";
import { allow, button, driven, say } from "./driven.js";

/**
 * @typedef {import("@anywidget/types").AnyModel} Model
 * @typedef {(action: string, about?: object) => void} Act
 * @typedef {{ doing: string, soFar: string, nodes: number, polls: number, canStop: boolean } | null} Busy
 * @typedef {{ element: HTMLElement, show: (view: any) => void, watches?: string[] }} Controls
 */

/**
 * What the explorer takes for its own model.
 * @param {Model} model
 * @returns {any}
 */
function standIn(model) {
  const { id, state } = model.get("_opened");
  const changed = () => (model.get("_changed").id === id ? model.get("_changed").state : {});
  const get = (/** @type {string} */ name) => (name in changed() ? changed() : state)[name];
  /** @type {Map<Function, [string, (...given: any[]) => void]>} */
  const listeners = new Map();
  return {
    get,
    set: (/** @type {string} */ name, /** @type {unknown} */ value) =>
      model.set("_changed", { id, state: { ...changed(), [name]: value } }),
    save_changes: () => model.save_changes(),
    send: (/** @type {unknown} */ request) => model.send({ explorer: id, request }),
    on(/** @type {string} */ event, /** @type {(...given: any[]) => void} */ hear) {
      const name = event.replace("change:", "");
      let last = get(name);
      const ifChanged = () => last !== (last = get(name)) && hear();
      const [source, listener] = name === event ? [event, hear] : ["change:_changed", ifChanged];
      listeners.set(hear, [source, listener]);
      model.on(source, listener);
    },
    off(/** @type {string} */ _event, /** @type {Function} */ hear) {
      const listening = listeners.get(hear);
      if (listening) model.off(...listening);
    },
  };
}

/**
 * A widget like `driven(build)`, with the explorer below it. A view's `stale` says why that
 * explorer is not of what the controls show.
 * @param {string} className
 * @param {(act: Act, model: Model) => Controls} build
 */
export function exploring(className, build) {
  return {
    render(/** @type {{ model: Model, el: HTMLElement }} */ { model, el }) {
      const notice = html("p", { class: "bz bz-stale", role: "status" });
      const [controls, holder] = [html("div"), html("div", { class: "bz-held" })];
      el.append(html("div", { class: className }, controls, notice, holder));
      const closeControls = driven(build).render({ model, el: controls });
      let closeExplorer = () => {};
      let asked = -1;

      const follow = () => {
        const { busy, stale = "" } = model.get("_view");
        say(notice, stale);
        holder.toggleAttribute("data-stale", Boolean(stale));
        if (!busy || busy.polls === asked) return;
        asked = busy.polls;
        // One question at a time: a kernel that is busy with a cell must not find hundreds waiting.
        setTimeout(() => model.send({ action: "poll", about: {} }), 50);
      };
      const open = () => {
        closeExplorer();
        holder.replaceChildren();
        const isOpen = "id" in model.get("_opened");
        closeExplorer = isOpen ? renderExplorer({ model: standIn(model), el: holder }) : () => {};
      };
      model.on("change:_view", follow);
      model.on("change:_opened", open);
      follow();
      open();
      return () => {
        model.off("change:_view", follow);
        model.off("change:_opened", open);
        closeExplorer();
        closeControls();
      };
    },
  };
}

/**
 * A Stop button, and how to switch it on while a search can be stopped.
 * @param {Act} act
 * @returns {[HTMLElement, (busy: Busy) => void]}
 */
export function stopButton(act) {
  const element = button("Stop", () => act("stop"));
  return [element, (busy) => allow(element, Boolean(busy?.canStop))];
}
