// One dispute at a time, side by side.

import { call, latestOnly } from "./api.js";
import { $, button, changed, details, element, quiet, scopes, tell, textOf } from "./dom.js";

const get = latestOnly();
let pairs = [];
let place = 0;

export async function show() {
  const answer = await get("disputes", { ...scopes(), limit: 200 });
  if (!answer) return;
  pairs = answer.disputes;
  move(0);
}

function move(by) {
  place = Math.max(0, Math.min(pairs.length - 1, place + by));
  const pair = pairs[place];
  if (!pair) return $("#disputes").replaceChildren(quiet("No disputes."));
  const side = (label, fact) =>
    element("div", { className: "card" }, quiet(label), textOf(fact), details(fact));
  $("#disputes").replaceChildren(
    element("div", { className: "pair" }, side("Older", pair.old), side("Newer", pair.new)),
    element("p", { className: "quiet" }, `${place + 1} of ${pairs.length}. ${pair.reason}`),
    element(
      "div",
      { className: "bar" },
      button("Newer replaces older (r)", keys.r, "primary"),
      button("Both hold (b)", keys.b),
      button("Previous (k)", keys.k),
      button("Next (j)", keys.j),
    ),
  );
}

async function settle(verdict) {
  const pair = pairs[place];
  if (!pair) return;
  // Until the list is back, another key press must not decide a pair that is not on screen.
  pairs = [];
  try {
    await call("POST", "disputes/settle", { body: { id: pair.old.id, other_id: pair.new.id, verdict } });
    tell(verdict === "both" ? "Both stay." : "The older fact is now history.");
  } finally {
    changed();
  }
}

export const keys = {
  r: () => settle("replace"),
  b: () => settle("both"),
  j: () => move(1),
  k: () => move(-1),
};
