// The second half of a double tap must press nothing and send nothing.

const DOUBLE_TAP = 350;
const DOUBLE_SEND = 8000;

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

/** @type {{key: HTMLElement | null, answers: string, until: ReturnType<typeof setTimeout>} | null} */
let sent = null;

function forgetSent() {
  clearTimeout(sent?.until);
  sent?.key?.classList.remove("sent");
  sent = null;
}

// On a slow connection the second tap comes seconds later. The key is dimmed while the first is on its way.
window.addEventListener("submit", (event) => {
  const { target: form, submitter: key } = event;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post") return;
  const answers = JSON.stringify([...new FormData(form)].map(([, one]) => (one instanceof File ? one.name : one)));
  if (sent?.key === key && sent.answers === answers) return event.preventDefault();
  forgetSent();
  sent = { key, answers, until: setTimeout(forgetSent, DOUBLE_SEND) };
  key?.classList.add("sent");
});
window.addEventListener("pageshow", ({ persisted }) => persisted && forgetSent());
