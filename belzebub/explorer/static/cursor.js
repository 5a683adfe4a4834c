// Where the explorer is, and every way of moving from there.

import { count, kindName } from "./words.js";

const PATIENCE = 600; // Milliseconds before a wait is mentioned.

export class Cursor {
  frame = null;
  playing = false;
  speed = 2; // Steps a second.
  reported = null; // The step that the model last gave or was given.

  /** The listener has show(frame), report(step), say(text) and refresh(). */
  constructor(store, outline, listener) {
    Object.assign(this, { store, outline, listener });
    this.skip = outline.skipQuiescence;
    this.stops = outline.stops;
    this.last = outline.steps - 1;
    this.queue = Promise.resolve();
    this.epoch = 0;
    this.foreseen = new Map();
  }

  /** Moves wait their turn, so that five quick presses go five steps even if a page is late. */
  move(destination, { report = true } = {}) {
    const { epoch, listener } = this;
    const current = () => epoch === this.epoch;
    this.queue = this.queue.then(async () => {
      if (!current()) return false;
      listener.say("");
      const waiting = setTimeout(() => current() && listener.say("Waiting for Python…"), PATIENCE);
      const going = (step) => {
        clearTimeout(waiting);
        if (current()) listener.say(`Looking, at step ${count(step)}… Escape stops.`);
        return current();
      };
      try {
        const step = await destination(this.frame, going);
        const frame = step === null ? null : await this.store.frame(step);
        if (!frame || !current()) return false;
        this.arrive(frame, report);
        return true;
      } catch (error) {
        if (current()) listener.say(error.message);
        return false;
      } finally {
        clearTimeout(waiting);
      }
    });
    return this.queue;
  }

  arrive(frame, report) {
    this.frame = frame;
    this.listener.say(frame.fault ?? "");
    this.listener.show(frame);
    if (report) this.listener.report((this.reported = frame.step));
    // Not at once: while the timeline is scrubbed, the kernel has better things to do.
    this.resting ??= setTimeout(() => {
      this.resting = null;
      this.store.prefetch(this.frame.step);
      if (this.stops) this.foresee(this.frame.step);
    }, 120);
  }

  /** The next stop may be far away, so find and fetch it before it is asked for. */
  foresee(step) {
    this.foreseen.clear();
    for (const direction of [1, -1]) {
      const tests = { kinds: this.stops, skip: this.skip };
      const found = this.store.seek(step, direction, tests);
      this.foreseen.set(JSON.stringify([step, direction, tests]), found);
      found.then((next) => next === null || this.store.frame(next)).catch(() => {});
    }
  }

  /** Drop whatever is under way. */
  interrupt() {
    this.epoch++;
    this.queue = Promise.resolve();
    this.listener.say("");
    this.pause();
  }

  goTo(step) {
    this.interrupt();
    return this.move(() => Math.max(0, Math.min(step, this.last)));
  }

  /** Go where Python, or another view, has gone. */
  follow(step) {
    this.interrupt();
    this.reported = step;
    return this.move(() => step, { report: false });
  }

  seek(direction, tests, what) {
    return this.move(async (frame, going) => {
      if (!frame) return null;
      const foreseen = this.foreseen.get(JSON.stringify([frame.step, direction, tests]));
      const { epoch } = this;
      const atEnd = frame.step === (direction > 0 ? this.last : 0);
      const found = atEnd
        ? null
        : await (foreseen ?? this.store.seek(frame.step, direction, tests, going));
      if (found === null && epoch === this.epoch)
        this.listener.say(`No ${direction > 0 ? "later" : "earlier"} ${what}.`);
      return found;
    });
  }

  step(direction) {
    return this.seek(
      direction,
      { kinds: this.stops, skip: this.skip },
      this.stops ? "stop" : "step",
    );
  }

  toKind(direction, kind) {
    return this.seek(direction, { kinds: [kind], skip: this.skip }, kindName(kind));
  }

  toBreakpoint(direction) {
    return this.seek(direction, { hit: true }, "breakpoint");
  }

  toRootSearch(direction) {
    return this.seek(direction, { kinds: ["root_search"] }, "search of the root");
  }

  /** A step that takes a whole subtree in its stride. */
  over(direction) {
    const door = direction > 0 ? "enter" : "leave";
    return this.move(async (frame) => {
      if (frame.kind !== door) {
        const next = await this.store.seek(frame.step, direction, {});
        if (next === null) return null;
        frame = await this.store.frame(next);
        if (frame.kind !== door) return next;
      }
      const node = frame.nodes.get(frame.node);
      return direction > 0 ? (node.end ?? this.last) : node.start;
    });
  }

  /** To the nearest step at a shallower ply; from the root, out of this search of it. */
  out(direction) {
    const between =
      direction > 0 ? ["iteration", "fail_low", "fail_high", "finish"] : ["root_search"];
    return this.move(({ step, ply }) =>
      this.store.seek(step, direction, ply ? { above: ply } : { kinds: between }),
    );
  }

  play(direction) {
    const wasPlaying = this.playing === direction;
    this.pause();
    if (wasPlaying) return;
    this.playing = direction;
    this.listener.refresh();
    const run = (this.run = {});
    const tick = async () => {
      const due = performance.now() + 1000 / this.speed;
      const moved = await this.step(direction);
      if (run !== this.run) return;
      if (!moved || this.frame.hit) this.pause();
      else this.timer = setTimeout(tick, due - performance.now());
    };
    tick();
  }

  pause() {
    clearTimeout(this.timer);
    this.run = null;
    if (!this.playing) return;
    this.playing = false;
    this.listener.refresh();
  }
}
