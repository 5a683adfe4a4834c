// @ts-check
// When a kernel restarts, Jupyter marks its widgets' views with a class, which stand_in.css reads.
// anywidget removes the listener that does so. This puts one back.

/**
 * @param {{render: import("@anywidget/types").Render}} widget
 * @returns {{render: import("@anywidget/types").Render}}
 */
export function withLifeline(widget) {
  return {
    ...widget,
    render(given) {
      const mark = () => given.el.classList.add("jupyter-widgets-disconnected");
      given.model.on("comm_live_update", mark);
      return widget.render(given);
    },
  };
}
