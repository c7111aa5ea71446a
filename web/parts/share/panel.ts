/** The sheets that Share and Record open, and the pieces that their forms are made of. */

import { make } from "../../element/dom.ts";
import type { View } from "../../element/view.ts";
import { button } from "./slip.ts";

/** A modal dialog, which brings its own focus handling and closes on Escape. */
export function panel(view: View, title: string, ...children: Node[]): HTMLDialogElement {
  const close = button("Close", () => dialog.close());
  const heading = make("div", { class: "share-head" }, make("h2", {}, title), close);
  const sheet = make("div", { class: "share-sheet" }, heading, ...children);
  const dialog = make("dialog", { class: "share-panel", "aria-label": title }, sheet);
  dialog.addEventListener("pointerdown", (event) => {
    if (event.target === dialog) dialog.close(); // on the backdrop
  });
  // Keys pressed here are not for the console or the scene behind.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  view.below.append(dialog);
  return dialog;
}

/** Radio buttons that look like index tabs. The first is chosen. */
export function tabs(name: string, legend: string, labels: [string, string][]): HTMLElement {
  const options = labels.map(([value, label], index) => {
    const radio = make("input", { type: "radio", name, value });
    radio.checked = index === 0;
    return make("label", {}, radio, make("span", {}, label));
  });
  const caption = make("legend", { class: "visually-hidden" }, legend);
  return make("fieldset", { class: "share-tabs" }, caption, ...options);
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return make("label", { class: "share-field" }, make("span", {}, label), control);
}

export function tick(label: string): { label: HTMLLabelElement; box: HTMLInputElement } {
  const box = make("input", { type: "checkbox", checked: "" });
  return { box, label: make("label", { class: "share-tick" }, box, label) };
}

export function chosen(group: HTMLElement): string {
  return group.querySelector<HTMLInputElement>(":checked")?.value ?? "";
}
