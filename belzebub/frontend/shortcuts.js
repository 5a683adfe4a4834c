// @ts-check
// A widget takes the keyboard from Jupyter, which must still hear the keys that run and save.

/** @param {KeyboardEvent} event */
function isJupyters({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  if (key === "s") return (ctrlKey || metaKey) && !altKey;
  // In a box of text, Shift+Enter is a new line. Running the cell would throw the text away.
  const isTyping = target instanceof HTMLTextAreaElement;
  return key === "Enter" && (ctrlKey || metaKey || altKey || (shiftKey && !isTyping));
}

/**
 * Hand those keys from `element` to the cell that it is in, if it is in one.
 * @template {HTMLElement} T
 * @param {T} element
 * @returns {T}
 */
export function passShortcuts(element) {
  const pass = (/** @type {KeyboardEvent} */ event) => {
    const cell = element.closest(".jp-Cell, .code_cell");
    if (!(cell instanceof HTMLElement) || !isJupyters(event)) return;
    event.preventDefault();
    event.stopPropagation();
    cell.focus({ preventScroll: true });
    cell.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  element.addEventListener("keydown", pass, { capture: true });
  return element;
}
