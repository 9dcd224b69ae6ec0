// Keeps what is typed into a form with its place in the browser's history, so that Reload and Back lose nothing. The
// form's key is kept too: sent again after Back, it is known for the same request.

const KEPT_HIDDEN = ["key", "based_on"];

export function keepDraft(form) {
  const inputs = [...form.querySelectorAll("input, select")].filter(({ type, name }) => type !== "hidden" || KEPT_HIDDEN.includes(name));
  const ticked = ({ type }) => type === "checkbox" || type === "radio";
  const idOf = (input) => (input.type === "radio" ? `${input.name}=${input.value}` : input.name);

  for (const input of inputs) {
    const kept = history.state?.draft?.[idOf(input)];
    if (kept !== undefined) input[ticked(input) ? "checked" : "value"] = kept;
  }

  function keep() {
    const draft = Object.fromEntries(inputs.map((input) => [idOf(input), ticked(input) ? input.checked : input.value]));
    try {
      history.replaceState({ draft }, "");
    } catch {
      // Safari allows only so many of these in a row; the next one will catch up.
    }
  }
  for (const name of ["input", "click", "submit"]) form.addEventListener(name, keep);
}
