// @ts-check
// Mends two faults in how anywidget 0.11 ties a widget to its kernel.

/**
 * @param {{render: import("@anywidget/types").Render}} widget
 * @returns {{render: import("@anywidget/types").Render}}
 */
export function withLifeline(widget) {
  return {
    ...widget,
    render(given) {
      // When a kernel restarts, Jupyter marks its widgets' views with a class, which stand_in.css
      // reads. anywidget removes the listener that does so. This puts one back.
      const mark = () => given.el.classList.add("jupyter-widgets-disconnected");
      given.model.on("comm_live_update", mark);
      hearAfterLateStart(given.model);
      return widget.render(given);
    },
  };
}

/**
 * anywidget holds the kernel's messages until the script has started. If a busy browser takes over
 * two seconds to start it, anywidget drops them and all later ones: the widget is drawn, but deaf.
 * In that case, pass them straight to ipywidgets' own handler, and ask for the state again.
 *
 * @param {import("@anywidget/types").AnyModel} proxy What anywidget shows of Jupyter's model.
 */
async function hearAfterLateStart(proxy) {
  /** @type {any} */
  let model;
  try {
    model = await proxy.widget_manager.get_model(proxy.get("_id"));
  } catch {
    return; // This front end does not use Jupyter's models.
  }
  try {
    await model?._handle_comm_msg?.({ content: { data: {} } }); // An empty message does nothing.
  } catch {
    const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm?.on_msg(ipywidgets._handle_comm_msg.bind(model));
    model.comm?.send({ method: "request_state" }, model.callbacks());
  }
}
