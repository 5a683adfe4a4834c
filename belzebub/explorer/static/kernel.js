// The backend in a notebook: it asks the kernel. Python's `Answers` has the other half.

export class Kernel {
  live = true;

  constructor(model) {
    this.model = model;
    this.outline = model.get("_outline");
    this.waiting = new Map();
    // Every view of a widget hears every answer, so each marks its own questions.
    this.name = Math.random().toString(36).slice(2);
    this.asked = 0;
    this.hear = ({ id, answer, error }) => {
      const promise = this.waiting.get(id);
      this.waiting.delete(id);
      if (error === undefined) promise?.resolve(answer);
      else promise?.reject(new Error(error));
    };
    model.on("msg:custom", this.hear);
  }

  ask(ask, about = {}) {
    const id = `${this.name}-${this.asked++}`;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      this.model.send({ id, ask, about });
    });
  }

  pageOf(step) {
    return Math.floor(Math.min(step, this.outline.steps - 1) / this.outline.pageSteps);
  }

  page(number) {
    const opening = this.model.get("_opening");
    return number === opening.number ? opening.page : this.ask("page", { number });
  }

  seek(start, direction, tests) {
    return this.ask("seek", { start, direction, ...tests });
  }

  close() {
    this.model.off("msg:custom", this.hear);
  }
}
