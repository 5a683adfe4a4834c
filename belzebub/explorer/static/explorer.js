// The explorer as a widget: one view, kept in step with the model's `step` and `flipped`.

import { Kernel } from "./kernel.js";
import { View } from "./view.js";

export default {
  async render({ model, el }) {
    const kernel = new Kernel(model);
    const view = new View(kernel, (name, value) => {
      model.set(name, value);
      model.save_changes();
    });
    const follow = () => {
      if (model.get("step") !== view.cursor.reported) view.cursor.follow(model.get("step"));
    };
    const flip = () => view.flip(model.get("flipped"));
    model.on("change:step", follow);
    model.on("change:flipped", flip);
    el.append(view.element);
    flip();
    follow();
    return () => {
      model.off("change:step", follow);
      model.off("change:flipped", flip);
      view.close();
      kernel.close();
    };
  },
};
