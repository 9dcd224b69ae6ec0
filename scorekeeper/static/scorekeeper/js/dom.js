// Finding what the templates promise to be there.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export const all = (selector, type, within = document) =>
  [...within.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));

/** @param {string} html */
export const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

/**
 * Write a control's default along with its value. Safari resets forms to their defaults on Back.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {string | boolean} value
 */
export function setControl(control, value) {
  if (typeof value === "boolean") {
    Object.assign(control, { defaultChecked: value, checked: value });
    return;
  }
  if (control instanceof HTMLSelectElement)
    for (const option of control.options) option.defaultSelected = option.value === value;
  else if (control.defaultValue !== value) control.defaultValue = value;
  if (control.value !== value) control.value = value;
}
