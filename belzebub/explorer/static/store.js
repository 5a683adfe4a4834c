// The frames and nodes at hand. A backend supplies them a page at a time: see kernel.js and page.js.

const PAGES_KEPT = 64;

/** Does a frame pass the tests of a search? Python's `Answers.seek` takes the same ones. */
export function passes(frame, { kinds, skip, above, hit }) {
  if (kinds && !kinds.includes(frame.kind)) return false;
  return !(skip && frame.depth < 0) && !(frame.ply >= above) && !(hit && !frame.hit);
}

/** The nodes from the root to a frame's own. */
export function pathTo(frame) {
  const path = [];
  for (let node = frame.nodes.get(frame.node); node; node = frame.nodes.get(node.parent))
    path.unshift(node);
  return path;
}

/** Give each frame whole tables, from the changes that it came with. */
function withTables(frames) {
  let [pv, killers, history] = [{}, {}, new Map()];
  for (const frame of frames) {
    frame.pv = pv = frame.pv ? { ...pv, ...frame.pv } : pv;
    frame.killers = killers = frame.killers ? { ...killers, ...frame.killers } : killers;
    const entries = frame.history?.map((entry) => [entry.key, entry]);
    frame.history = history = entries ? new Map([...history, ...entries]) : history;
  }
  return frames;
}

export class Store {
  constructor(backend) {
    this.backend = backend;
    this.pages = new Map(); // Number to promise, the least recently used first.
    this.loaded = new Map();
  }

  page(number) {
    const page = this.pages.get(number) ?? this.fetch(number);
    this.pages.delete(number);
    this.pages.set(number, page);
    if (this.pages.size > PAGES_KEPT) {
      const [oldest] = this.pages.keys();
      this.pages.delete(oldest);
      this.loaded.delete(oldest);
    }
    return page;
  }

  async fetch(number) {
    try {
      const { frames, nodes } = await this.backend.page(number);
      const byStart = new Map(nodes.map((node) => [node.start, node]));
      // Each frame keeps its own page's nodes, so that it can be drawn whatever is evicted.
      const page = withTables(frames.map((frame) => ({ ...frame, nodes: byStart })));
      this.loaded.set(number, page);
      return page;
    } catch (error) {
      this.pages.delete(number);
      throw error;
    }
  }

  /** The frame of a step; or, in a file that has dropped that step, the last one before it. */
  async frame(step) {
    return (await this.page(this.backend.pageOf(step))).findLast((frame) => frame.step <= step);
  }

  /** A node with its children. The step that enters a node is its name. */
  async node(start) {
    return (await this.frame(start)).nodes.get(start);
  }

  /** Fetch the pages on both sides, so that stepping never waits. A failure shows when it matters. */
  prefetch(step) {
    const [here, last] = [this.backend.pageOf(step), this.backend.pageOf(Infinity)];
    for (const number of [here + 1, here - 1]) {
      if (number >= 0 && number <= last) this.page(number).catch(() => {});
    }
  }

  /** The nearest step beyond `start` that passes, or null. `going(step)` may return false to give up. */
  async seek(start, direction, tests, going = () => true) {
    let number = this.backend.pageOf(start);
    for (let page; (page = this.loaded.get(number)); number += direction) {
      const wanted = (frame) => (frame.step - start) * direction > 0 && passes(frame, tests);
      const found = direction > 0 ? page.find(wanted) : page.findLast(wanted);
      if (found) return found.step;
    }
    for (;;) {
      const { found, resume } = await this.backend.seek(start, direction, tests, this);
      if (resume === undefined) return found;
      if (!going((start = resume))) return null;
    }
  }
}
