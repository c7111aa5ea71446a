/** offcut.js: defines <offcut-stage>, and exports the one-call ways in. */

import { defineElement } from "./element/element.ts";

export { confetti } from "./overlay/confetti.ts";
export { preload } from "./overlay/sheet.ts";

defineElement();
