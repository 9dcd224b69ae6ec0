// The second half of a double tap must press nothing and send nothing.

const DOUBLE_TAP = 350;
const DOUBLE_SEND = 1000;

// Where a tap puts new keys under the finger, a small patch covers that spot for a moment. Taps anywhere else go
// through at once.
document.addEventListener(
  "click",
  ({ target, detail, clientX, clientY }) => {
    if (
      !detail ||
      !(target instanceof Element) ||
      !target.closest(".dock, #deal, .thumb") ||
      !target.closest(".key, button")
    )
      return;
    if (target.closest("[data-field] button")) return; // a pile may hold the same card twice
    const count = target.closest(".counts .key")?.getAttribute("data-value");
    // Once the form has answered the tap.
    window.addEventListener(
      "click",
      () => {
        // Two players may well have the same count.
        if (
          count &&
          document.elementFromPoint(clientX, clientY)?.closest(".counts .key")?.getAttribute("data-value") === count
        )
          return;
        const patch = Object.assign(document.createElement("div"), { className: "patch" });
        Object.assign(patch.style, { left: `${clientX}px`, top: `${clientY}px` });
        document.body.append(patch);
        setTimeout(() => patch.remove(), DOUBLE_TAP);
      },
      { once: true },
    );
  },
  true,
);

/** @type {{key: HTMLElement | null, at: number} | null} */
let sent = null;

window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
  if (sent?.key === event.submitter && event.timeStamp - sent.at < DOUBLE_SEND) event.preventDefault();
  else sent = { key: event.submitter, at: event.timeStamp };
});
window.addEventListener("pageshow", () => (sent = null));
