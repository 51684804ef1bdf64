// Calls to the server, with this tab's key.

export class SignedOut extends Error {}

export function signIn(key, user) {
  sessionStorage.key = key;
  sessionStorage.user = user ?? "";
}

export async function call(method, path, { body, ...query } = {}) {
  const given = Object.entries({ user_id: sessionStorage.user, ...query }).filter(([, v]) => v);
  const response = await fetch(`v1/${path}?${new URLSearchParams(given)}`, {
    method,
    headers: { Authorization: `Bearer ${sessionStorage.key}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  const answer = await response.json();
  if (response.status === 401) throw new SignedOut(answer.error);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// A getter whose answer is null if it has been asked again since: answers can overtake each other.
export function latestOnly() {
  let latest = 0;
  return async (path, query) => {
    const number = ++latest;
    const answer = await call("GET", path, query);
    return number === latest ? answer : null;
  };
}
