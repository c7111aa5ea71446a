/** What sharing and recording both need: a slip of paper on the stage, and a download. */

import { make, button as paperButton } from "../../element/dom.ts";
import type { View } from "../../element/view.ts";
import { textOf } from "../untrusted.ts";

/** A download has begun long before this many ms. */
const DOWNLOAD_GRACE = 60_000;

/** The end of a sentence whose words may come from Python. */
export function sentence(value: unknown): string {
  const text = textOf(value instanceof Error ? value.message : value);
  return /[.?]$/.test(text) ? text : `${text}.`;
}

export function button(label: string, press: () => unknown, face = ""): HTMLButtonElement {
  const made = paperButton(label, "", press);
  if (face) made.style.setProperty("--face", `var(--${face})`);
  return made;
}

export function row(...children: Node[]): HTMLElement {
  const made = make("div", {}, ...children);
  const layout = { display: "flex", flexWrap: "wrap", gap: "10px", justifyContent: "center" };
  Object.assign(made.style, layout);
  return made;
}

const slips = new WeakMap<Element, HTMLElement>();

/** Show a message on the stage, in place of the last. Any of its buttons also puts it away. */
export function slip(view: View, message: string, ...offers: HTMLButtonElement[]): void {
  const buttons = [...offers, button(offers.length ? "No thanks" : "Close", () => {})];
  const words = make("div", { role: "alert" }, message);
  const made = make("div", { class: "notice share-slip", part: "notice" }, words, row(...buttons));
  for (const each of buttons) each.addEventListener("click", () => made.remove());
  clearSlip(view);
  slips.set(view.element, made);
  view.over.append(made);
  made.scrollIntoView({ block: "nearest" });
}

export function clearSlip(view: View): void {
  slips.get(view.element)?.remove();
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
}
