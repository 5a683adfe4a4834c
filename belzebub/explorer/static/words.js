// The names and colours of things on screen. Sentences come from Python.

export const count = (number) => number.toLocaleString("en");
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const KIND_NAMES = { pv_update: "PV update", enter: "enter node", leave: "leave node", own_quiescence: "your quiescence" };
export const kindName = (kind) => KIND_NAMES[kind] ?? kind.replaceAll("_", " ");

/** The palette's name for what a kind of step means: exact, high, low, null, or plain. */
export function tone(kind) {
  if (["pv_update", "iteration", "finish"].includes(kind)) return "exact";
  if (kind === "null_cutoff" || kind === "repetition") return "null";
  if (kind.endsWith("_cutoff") || kind === "fail_high") return "high";
  return ["fail_low", "futile_move", "losing_capture"].includes(kind) ? "low" : "plain";
}

export const signTone = (verdict) =>
  ({ "=": "exact", "≥": "high", "≤": "low" })[verdict[0]] ?? "plain";

/** Why a move stands where it does in the order. */
export const REASONS = {
  pv: "PV",
  table: "table move",
  capture: "capture",
  killer: "killer",
  history: "history",
  losing_capture: "losing capture",
  custom: "your order",
  null: "null move",
};

export const PROBES = { scout: "scout", reduction: "reduced" };

/** What ended a node, where that is worth a mark. */
export const ENDINGS = {
  null_cutoff: "null cutoff",
  table_cutoff: "table cutoff",
  futility_cutoff: "futility cutoff",
  own_quiescence: "your quiescence",
  repetition: "repetition",
  game_over: "game over",
};

export const PASSED_OVER = { losing_capture: "losing capture", futile_move: "futile" };
