// Building elements. Strings only ever become text nodes, never markup.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);
export const quiet = (...parts) =>
  element("div", { className: "quiet" }, parts.filter(Boolean).join(" · "));
export const textOf = (fact) => element("span", { className: "text" }, fact.content);
export const day = (moment) => new Date(moment).toLocaleDateString([], { dateStyle: "medium" });

export const details = (fact) =>
  quiet(
    day(fact.at),
    fact.scope !== "global" && fact.scope,
    ...fact.tags.map((tag) => `#${tag}`),
    fact.source,
    fact.pinned && "pinned",
    fact.status !== "current" && fact.status,
  );

// The chosen scope, as the API's parameters.
export const scopes = () => ({ scope: $("#scope").value, all_scopes: !$("#scope").value });

let fading;
export function tell(message) {
  $("#message").textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => ($("#message").textContent = ""), 6000);
}

export const changed = () => document.dispatchEvent(new Event("changed"));
