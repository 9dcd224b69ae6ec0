"""What real phones' browsers do, by their sources and bug trackers, as scripts that run before each page's own."""

_WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.4"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) {_WEBKIT} Mobile/15E148 Safari/604.1"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_WEBKIT} Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/129.0 Mobile Safari/537.36"
ANDROID_WEB_VIEW = ANDROID.replace("K)", "K; wv)")

SAFARI_TAB = "navigator.standalone = false; if (navigator.storage) navigator.storage.persist = async () => false;"
# `display-mode: standalone` stays false, as in Chromium's tab.
IOS_HOME_SCREEN = "navigator.standalone = true; if (navigator.storage) navigator.storage.persist = async () => true;"
IOS_WEB_VIEW = "delete Navigator.prototype.serviceWorker;"
LOCKDOWN_MODE = f"{IOS_WEB_VIEW} delete window.WebAssembly;"
TELEGRAM = "window.TelegramWebview = {};"
REFUSED_CLIPBOARD = "navigator.clipboard.writeText = async () => { throw new DOMException('', 'NotAllowedError'); };"

# Safari 26.5 sends nothing of a file that came straight from the picker.
EMPTY_UPLOADS = """
    const picked = new WeakSet();
    addEventListener("change", ({ target }) => [...(target.files ?? [])].forEach((file) => picked.add(file)), true);
    addEventListener("formdata", ({ target, formData }) => {
        for (const input of target.querySelectorAll("[type=file]")) {
            if (picked.has(input.files[0])) formData.set(input.name, new File([], input.files[0].name));
        }
    }, true);
"""
# `canShare` says yes to anything; `share` uses up the tap, and then looks at the type.
CHROMIUM_SHARE_SHEET = r"""
    const tap = { isActive: false };
    Object.defineProperty(navigator, "userActivation", { value: tap });
    addEventListener("click", () => { tap.isActive = true; }, true);
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        const wasActive = tap.isActive;
        tap.isActive = false;
        const types = ["text/plain", "text/csv", "application/pdf", "image/png"];
        const permitted = /\.(txt|csv|pdf|png)$/.test(file.name) && types.includes(file.type);
        if (!wasActive || !permitted || window.sharingIsOff) throw new DOMException("", "NotAllowedError");
        window.shared = { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] };
    };
"""


def as_agent(agent):
    return f'Object.defineProperty(navigator, "userAgent", {{ value: "{agent}" }});'
