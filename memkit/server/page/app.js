// Signing in, the tabs, the filters and the keyboard.

import { SignedOut, latestOnly, signIn } from "./api.js";
import * as disputes from "./disputes.js";
import { $, element, scopes, tell } from "./dom.js";
import * as facts from "./facts.js";

const getOverview = latestOnly();
const getBriefing = latestOnly();
const views = { facts: facts.show, disputes: disputes.show, briefing: showBriefing };
let tab = "facts";

async function showBriefing() {
  const answer = await getBriefing("context", { ...scopes(), q: $("#query").value.trim() });
  if (answer) $("#briefing pre").textContent = answer.text || "There is nothing to brief on.";
}

function fill(select, everything, counts) {
  const chosen = select.value;
  const options = Object.entries(counts).map(([name, n]) => new Option(`${name} (${n.toLocaleString()})`, name));
  select.replaceChildren(new Option(everything, ""), ...options);
  select.value = Object.hasOwn(counts, chosen) ? chosen : "";
}

async function showOverview() {
  const overview = await getOverview("overview");
  if (!overview) return;
  fill($("#scope"), "All scopes", overview.scopes);
  fill($("#tag"), "Any tag", overview.tags);
  $("#dispute-count").textContent = overview.disputes || "";
  const most = Math.max(1, ...overview.days);
  const bars = overview.days.map((count, index) => {
    const bar = element("span", { title: `${count} facts, ${overview.days.length - 1 - index} days ago` });
    bar.style.height = `${(100 * count) / most}%`;
    return bar;
  });
  $("#chart").replaceChildren(...bars);
  $("#chart").ariaLabel = `Facts a day for ${bars.length} days, at most ${most}`;
}

function openTab(name) {
  tab = name;
  for (const link of document.querySelectorAll("[data-tab]")) {
    link.ariaCurrent = link.dataset.tab === tab;
    $(`#${link.dataset.tab}`).hidden = link.dataset.tab !== tab;
  }
  $("#tag").hidden = tab !== "facts";
  $("#query").hidden = tab === "disputes";
  return views[tab]();
}

function showSignIn(needed) {
  $("#sign-in").hidden = !needed;
  $("main").hidden = needed;
}

async function start() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has("key")) {
    signIn(link.get("key"), link.get("user"));
    history.replaceState(null, "", location.pathname);
  }
  showSignIn(!sessionStorage.key);
  if (sessionStorage.key) await Promise.all([showOverview(), openTab(tab)]);
}

function onKey(event) {
  if (event.key === "Escape") {
    event.target.blur();
    return facts.close();
  }
  const isTyping = event.target.matches("input, textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const action = {
    "/": () => $("#query").focus(),
    1: () => openTab("facts"),
    2: () => openTab("disputes"),
    3: () => openTab("briefing"),
    ...(tab === "disputes" && disputes.keys),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

let typing;
$("#query").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => views[tab](), 120);
};
for (const filter of ["#scope", "#tag", "#ended"]) $(filter).onchange = () => views[tab]();
for (const link of document.querySelectorAll("[data-tab]")) link.onclick = () => openTab(link.dataset.tab);
$("#sign-in").onsubmit = (event) => {
  event.preventDefault();
  signIn(event.target.key.value.trim(), event.target.user.value.trim());
  event.target.reset();
  start();
};
document.addEventListener("keydown", onKey);
document.addEventListener("changed", () => Promise.all([showOverview(), views[tab]()]));
addEventListener("hashchange", start);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason instanceof SignedOut) showSignIn(true);
  tell(event.reason.message);
});
start();
