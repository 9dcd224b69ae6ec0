"""Accessibility faults, as axe-core finds them."""

from axe_playwright_python.base import AXE_SCRIPT

# Axe's whole report is large, and carrying it out of the page would take longer than making it.
_RUN = """async ([impacts, without]) => {
    const unwanted = axe._audit.rules.filter(({ id, impact }) => !impacts.includes(impact) || without.includes(id));
    const rules = Object.fromEntries(unwanted.map(({ id }) => [id, { enabled: false }]));
    const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false, rules });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
# Contrast is four fifths of axe's work. A look is a text's ink and type, with the layers of paper beneath it. Axe is
# given the first and the last text of each look, until it has passed that look on some page.
_JUDGE_NEW_LOOKS = """async (passed) => {
    const paper = (part) => {
        if (!part) return "";
        const { backgroundColor, backgroundImage, opacity } = getComputedStyle(part);
        const layer = [backgroundColor, backgroundImage, opacity].join();
        return (layer === "rgba(0, 0, 0, 0),none,1" ? "" : layer) + paper(part.parentElement);
    };
    const lookOf = (part) => {
        const { color, fontSize, fontWeight } = getComputedStyle(part);
        const isLarge = parseFloat(fontSize) >= (fontWeight >= 700 ? 56 / 3 : 24);
        return [color, isLarge, paper(part)].join();
    };
    const ownText = (part) => [...part.childNodes].map(({ nodeType, data }) => (nodeType === 3 ? data : "")).join("");
    const hasText = (part) => part.matches("[type=text], select, textarea") || /[\\p{L}\\d]/u.test(ownText(part));
    const texts = [...document.querySelectorAll("body :not(:disabled, .unseen)")].filter(hasText);
    const looks = Map.groupBy(texts.filter((part) => part.checkVisibility()), lookOf);
    const chosen = [...looks].flatMap(([look, alike]) => (passed.includes(look) ? [] : [alike[0], alike.at(-1)]));
    if (!chosen.length) return [[], []];
    const { violations, passes } = await axe.run(chosen, { runOnly: "color-contrast", elementRef: true });
    const [bad, good] = [violations, passes].map(([rule]) => rule?.nodes ?? []);
    const judged = good.filter(({ any }) => any[0]?.data?.contrastRatio > 1).map(({ element }) => lookOf(element));
    return [bad.slice(0, 1).map(({ html }) => `color-contrast: ${html}`), bad.length ? [] : judged];
}"""
_passed_looks = set()


def _contrast_faults(page, scheme):
    page.emulate_media(color_scheme=scheme)
    faults, passed = page.evaluate(_JUDGE_NEW_LOOKS, list(_passed_looks))
    _passed_looks.update(passed)
    return faults


def axe_faults(page, impacts=("minor", "moderate", "serious", "critical")):
    """Each rule that is broken in light or in dark, with its first element."""
    if not page.evaluate("'axe' in window"):
        _load_axe(page)
    in_dark = [f"in dark, {fault}" for fault in _contrast_faults(page, "dark")]
    return _contrast_faults(page, "light") + page.evaluate(_RUN, [impacts, ["color-contrast"]]) + in_dark


def serious_faults(page):
    return axe_faults(page, ("serious", "critical"))


def _load_axe(page):
    """As a script, which the browser compiles once for all pages; Playwright's `evaluate` would do so each time."""
    session = page.context.new_cdp_session(page)
    session.send("Runtime.evaluate", {"expression": f"{AXE_SCRIPT}\n;0"})
    session.detach()
