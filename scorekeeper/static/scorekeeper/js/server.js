// Talking to the server, and putting its answers on the screen.

const PATIENCE = 8000;

/** Resolves to {status, text}; the status is 0 when the server cannot be reached. */
export async function request(url, fields) {
  const headers = { "HX-Request": "true" };
  if (fields) headers["X-CSRFToken"] = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const options = fields ? { method: "POST", body: new URLSearchParams(fields) } : {};
    const response = await fetch(url, { ...options, headers, cache: "no-store", signal: giveUp.signal });
    // A proxy's error page or a hotel's login page is not an answer from us.
    if (!response.headers.has("X-Scorekeeper")) return { status: 0, text: "" };
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/** What the server last said of the game. */
export function state() {
  return JSON.parse(document.querySelector("[data-state]").dataset.state);
}

/** Replace the parts of the game screen that `html` holds, then announce "sheet:changed". */
export function showChanges(html) {
  if (!document.getElementById("standings")) return;
  const { shape } = state();
  const focused = document.activeElement.closest("#tools") && document.activeElement.textContent;
  const parts = document.createElement("template");
  parts.innerHTML = html;
  for (const part of [...parts.content.children]) if (!document.getElementById(part.id)) part.remove();
  document.getElementById("messages").replaceChildren();
  htmx.swap(document.body, parts.innerHTML, { swapStyle: "none" });
  [...document.querySelectorAll("#tools button")].find((button) => button.textContent === focused)?.focus();
  // Names, seats or rules changed, and the deal form with them. Its draft and the scroll position survive.
  if (state().shape !== shape) location.reload();
  document.dispatchEvent(new Event("sheet:changed"));
}
