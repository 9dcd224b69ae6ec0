// Sending and receiving a link that carries a game.

const send = /** @type {HTMLElement | null} */ (document.querySelector("[data-send]"));
if (send && "share" in navigator) {
  send.hidden = false;
  // If the sheet is closed or refused, the button that copies the link is next to this one.
  send.addEventListener("click", () => navigator.share({ url: send.dataset.send }).catch(() => {}));
}

// The preview answers a POST, so a change of language opens the link again. A redirect keeps the form's fragment.
const { carried, home } = /** @type {HTMLElement | null} */ (document.querySelector("[data-carried]"))?.dataset ?? {};
window.addEventListener("submit", ({ target, submitter }) => {
  if (!carried || !(target instanceof HTMLFormElement) || submitter?.getAttribute("name") !== "language") return;
  target.action += carried.slice(carried.indexOf("#game="));
  target.next.value = home;
});
