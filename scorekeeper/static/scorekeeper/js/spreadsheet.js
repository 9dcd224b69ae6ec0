// A change in how a sheet is read shows its effect at once.

import { one } from "./dom.js";

const again = one("[data-again]");

one("#how-read").addEventListener("change", () => again.click());
