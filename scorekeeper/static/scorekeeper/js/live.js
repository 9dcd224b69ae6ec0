// Keeps the game screen up to date: the sheet, the clock, and undo without a reload.

import { request, showChanges, state } from "./server.js";

const EVERY = 1000;
const banner = document.getElementById("connection");
let asking = false;
let drawnAt = Date.now();

function report({ status, text }) {
  banner.hidden = status === 200 || status === 204;
  const words = status ? text : banner.dataset.offline;
  if (!banner.hidden && banner.textContent !== words) banner.textContent = words;
}

async function poll() {
  if (asking || document.hidden) return;
  asking = true;
  const { version } = state();
  const answer = await request(`${banner.dataset.url}?version=${version}`);
  asking = false;
  if (answer.status === 410) return location.reload();
  report(answer);
  // A save may have brought a newer sheet while this one was on its way.
  if (answer.status === 200 && state().version === version) showChanges(answer.text);
}

function showClock() {
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  const left = Math.max(0, Number(clock.dataset.seconds) - Math.floor((Date.now() - drawnAt) / 1000));
  const twoDigits = (count) => String(Math.floor(count)).padStart(2, "0");
  clock.textContent = `${Math.floor(left / 3600)}:${twoDigits((left / 60) % 60)}:${twoDigits(left % 60)}`;
  const timeUp = document.querySelector("[data-time-up]");
  if (timeUp) timeUp.hidden = left > 0;
}

document.addEventListener("submit", async (event) => {
  if (event.target.id !== "tools" || "leaves" in event.submitter.dataset) return;
  event.preventDefault();
  const answer = await request(event.submitter.formAction, []);
  report(answer);
  if (answer.status === 200) showChanges(answer.text);
});

document.addEventListener("sheet:changed", () => {
  drawnAt = Date.now();
  showClock();
});
document.addEventListener("visibilitychange", poll);
window.addEventListener("online", poll);
window.addEventListener("pageshow", poll);
setInterval(poll, EVERY);
setInterval(showClock, 1000);
showClock();
