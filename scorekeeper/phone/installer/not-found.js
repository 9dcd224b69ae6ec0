// The host's 404.html, which may be served at any depth. It finds the app above it, and asks that for the page.

async function findApp() {
  const steps = location.pathname.split("/");
  while (steps.length > 1) {
    steps.pop();
    const home = `${location.origin}${steps.join("/")}/`;
    const listed = await fetch(`${home}app/release.json`, { method: "HEAD" }).catch(() => null);
    if (listed?.ok) return location.replace(`${home}#open=${location.href.slice(home.length)}`);
  }
  document.querySelector("main")?.removeAttribute("hidden");
}

findApp();
