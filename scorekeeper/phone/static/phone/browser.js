// Which kind of browser this is, where phones' browsers differ in ways that no feature shows.

const agent = navigator.userAgent;
// Android marks its web views with "wv". Telegram hides that, but leaves an object in the window.
const MESSENGERS = /; wv\)|FBAN\/|FB_IAB\/|Instagram|WAiOS\/|WA4A\/|MicroMessenger\/|\bLine\//;
const TELEGRAM = ["TelegramWebview", "TelegramWebviewProxy"];

/** Or an iPad, which calls itself a Mac. Every browser on them is WebKit. */
export const isIPhone = /iPhone|iPad|iPod/.test(agent) || (/Macintosh/.test(agent) && navigator.maxTouchPoints > 1);

/** Opened from the home screen. On an iPhone the media query is false there: webkit.org/b/264218. */
export const isInstalled =
  ("standalone" in navigator && navigator.standalone === true) || matchMedia("(display-mode: standalone)").matches;

// An iPhone gives service workers only to real browsers. Lockdown Mode takes them away too, but with WebAssembly.
const isIPhoneWebView = isIPhone && isSecureContext && !navigator.serviceWorker && "WebAssembly" in window;

/** A browser built into another app, with storage of its own. */
export const inMessenger =
  !isInstalled && (MESSENGERS.test(agent) || TELEGRAM.some((name) => name in window) || isIPhoneWebView);

/** WebKit erases a tab's storage after 7 to 30 days without a visit, and refuses `persist()` there. */
export const inIPhoneTab = isIPhone && !isInstalled && !inMessenger;
