// Safari 26.5 sends a form that has a file from the disk with an empty body: webkit.org/b/319985. So the page reads the
// file, and the form sends the copy.

/** @type {WeakSet<HTMLFormElement>} */
const read = new WeakSet();

/** @param {HTMLInputElement} input */
async function readIntoMemory(input) {
  const copies = new DataTransfer();
  for (const file of Array.from(input.files ?? [])) {
    copies.items.add(new File([await file.arrayBuffer()], file.name, { type: file.type }));
  }
  input.files = copies.files;
}

/** @param {SubmitEvent} event */
async function sendCopies(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const inputs = Array.from(form.querySelectorAll("input")).filter((input) => input.files?.length);
  if (!inputs.length || read.has(form)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // A file that cannot be read is dropped, and the form asks for one again.
  await Promise.all(inputs.map((input) => readIntoMemory(input).catch(() => (input.value = ""))));
  read.add(form);
  form.requestSubmit(event.submitter);
  read.delete(form);
}

// Only in WebKit: Chromium needs no copy, and would not send one again on Reload.
if (/AppleWebKit\/6/.test(navigator.userAgent)) window.addEventListener("submit", sendCopies, true);
