// Building elements. Children that are strings become text nodes, so users' text stays text.

import { passShortcuts } from "./shortcuts.js";

const SVG = "http://www.w3.org/2000/svg";

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** html("button", { class: "wide", onclick: go, disabled: false }, "Go") */
export function html(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

/** Replace an element's children. Arrays are flattened; null, undefined and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.flat(Infinity).filter((child) => child != null && child !== false),
  );
  return element;
}

/**
 * Like `fill` for a list of elements, but an old child that looks the same as a new one stays, which
 * spares the browser most of its layout. So whatever a listener depends on must be in an attribute.
 */
export function update(element, ...children) {
  const spare = new Set(element.children);
  const wanted = children
    .flat(Infinity)
    .filter(Boolean)
    .map((child) => {
      for (const old of spare) if (old.isEqualNode(child)) return spare.delete(old) && old;
      return child;
    });
  for (const old of spare) old.remove();
  wanted.forEach((child, index) => {
    if (element.children[index] !== child)
      element.insertBefore(child, element.children[index] ?? null);
  });
  return wanted;
}

/** A widget's outermost element: themed, a tab stop, and deaf to Jupyter's shortcuts and MathJax. */
export function shell(className, label) {
  const element = html("div", {
    class: `bz ${className} tex2jax_ignore mathjax_ignore`,
    role: "group",
    "aria-label": label,
    tabindex: 0,
    "data-lm-suppress-shortcuts": "true",
  });
  return passShortcuts(element);
}
