// The list of facts, and one fact's timeline.

import { call, latestOnly } from "./api.js";
import { $, button, changed, details, element, quiet, scopes, tell, textOf } from "./dom.js";

const PAGE = 50;
const getList = latestOnly();
const getHistory = latestOnly();
let lastId;

export async function show(after) {
  const q = $("#query").value.trim();
  const filters = { ...scopes(), category: $("#tag").value, limit: PAGE };
  const answer = await (q
    ? getList("memories/search", { q, ...filters })
    : getList("memories", { ...filters, after, ended: $("#ended").checked }));
  if (!answer) return;
  $("#list")[after ? "append" : "replaceChildren"](...answer.memories.map(row));
  lastId = answer.memories.at(-1)?.id;
  $("#more").hidden = Boolean(q) || answer.count < PAGE;
  $("#ended").disabled = Boolean(q);
  const order = q ? "Best match first" : "Newest first";
  $("#summary").textContent = $("#list").firstChild ? order : q ? "No fact matches." : "No facts yet.";
}

const classOf = (fact) => (fact.status === "current" ? "" : "ended");

function row(fact) {
  const doubt = fact.disputed_by?.length && element("div", { className: "quiet doubt" }, "A newer fact may replace this");
  const properties = { className: classOf(fact), onclick: () => open(fact.id) };
  return element("li", {}, element("button", properties, textOf(fact), details(fact), doubt));
}

async function open(id) {
  const answer = await getHistory(`memories/${id}/history`);
  if (!answer) return;
  const versions = answer.memories.reverse();
  const fact = versions.find((version) => version.id === id) ?? versions[0];
  $("#detail").replaceChildren(
    element("div", { className: "bar" }, element("h2", {}, `Fact ${id.slice(0, 8)}`), button("Close", close)),
    ...(fact.status === "current" ? editor(fact) : []),
    element("h2", {}, "Timeline"),
    element("ol", {}, ...versions.map(version)),
  );
  $("#detail").hidden = false;
}

export function close() {
  $("#detail").hidden = true;
}

function editor(fact) {
  const text = element("textarea", { value: fact.content, rows: 3, ariaLabel: "Text" });
  const correct = async () =>
    report(await call("PUT", `memories/${fact.id}`, { body: { content: text.value } }));
  const forget = async () => {
    await call("DELETE", `memories/${fact.id}`);
    await done("Forgotten.", fact.id);
  };
  return [text, element("div", { className: "bar" }, button("Correct", correct, "primary"), button("Forget", forget))];
}

function version(fact) {
  const restore = async () => {
    await call("POST", `memories/${fact.id}/restore`);
    await done("Restored.", fact.id);
  };
  return element(
    "li",
    { className: classOf(fact) },
    textOf(fact),
    details(fact),
    fact.reason && quiet(`Replaced by ${fact.superseded_by.slice(0, 8)}. ${fact.reason}`),
    fact.status !== "current" && button("Restore", restore),
  );
}

function report(result) {
  const outcome = { add: "Added.", update: "Updated.", duplicate: "Already known." }[result.action];
  const masked = result.masked.length ? ` Masked: ${result.masked.join(", ")}.` : "";
  const doubt = result.disputed.length ? " It raised a dispute." : "";
  return done(`${outcome} ${result.reason}${doubt}${masked}`, result.id);
}

async function done(message, id) {
  tell(message);
  changed();
  await open(id);
}

$("#more").onclick = () => show(lastId);
$("#add").onsubmit = async (event) => {
  event.preventDefault();
  const tags = [$("#tag").value].filter(Boolean);
  const body = { content: event.target.text.value, scope: $("#scope").value || null, tags };
  const result = await call("POST", "memories", { body });
  event.target.reset();
  await report(result);
};
