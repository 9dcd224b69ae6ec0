// For the app that a server offers: asks the worker what the phone's copies count while the server is away.

const home = document.querySelector("meta[name=phone]")?.getAttribute("content") ?? "/";
let queue = Promise.resolve();

async function ask() {
  /** @type {{counted: string[], own: number}} See worker/homes.js. */
  const { counted, own } = await (await fetch(`${home}phone/counted.json`)).json();
  for (const line of document.querySelectorAll("[data-own-games]")) line.toggleAttribute("hidden", !own);
  if (counted.length) document.dispatchEvent(new CustomEvent("outbox:counted", { detail: counted }));
}

function askInTurn() {
  queue = queue.then(ask).catch(() => {});
}

for (const name of ["outbox:changed", "outbox:failed"]) document.addEventListener(name, askInTurn);
window.addEventListener("pageshow", askInTurn);
askInTurn();

// A language chosen while the server was away is still the choice when it is back.
if (document.querySelector("meta[name=phone][data-inside]")) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has had cookieStore only since 18.4.
  document.cookie = `django_language=${document.documentElement.lang}; path=/; max-age=34560000; samesite=lax`;
}
