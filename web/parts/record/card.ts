/** The slip that shows a recording's progress, and then offers its file. */

import { make } from "../../element/dom.ts";
import type { View } from "../../element/view.ts";
import { button, clearSlip, download, row } from "../share/slip.ts";
import css from "./card.css";
import type { Plan } from "./encoder.ts";

/** CSS pixels that the preview fits in. */
const PREVIEW = { width: 200, height: 130 };
/** Milliseconds between previews, since each takes time from the film. */
const PREVIEW_PERIOD = 120;

export class Card {
  #view: View;
  #preview = make("canvas", { "aria-hidden": "true" });
  #words = make("div", { role: "status" });
  #bar = make("div", { class: "bar", role: "progressbar", "aria-label": "Recording" }, make("div"));
  #cancel: HTMLButtonElement;
  #save = button("Save", () => {}, "sun");
  #close = button("Close", () => this.hide());
  #box: HTMLElement;
  #previewed = 0;
  /** What had the focus before the card was given it. */
  #opener: Element | null = null;

  constructor(view: View, cancel: () => void) {
    this.#view = view;
    this.#cancel = button("Cancel", cancel);
    const buttons = row(this.#cancel, this.#save, this.#close);
    const side = make("div", { class: "film-side" }, this.#words, this.#bar, buttons);
    this.#box = make("div", { class: "notice film", part: "notice" }, this.#preview, side);
    view.style(css);
    view.on("record.attend", () => {
      // Only the Record sheet's closing, which leaves the focus in this widget, earns the focus.
      if (!this.#focused) return;
      this.#opener = this.#focused;
      this.#cancel.focus();
    });
  }

  get #focused(): Element | null {
    return this.#view.element.shadowRoot?.activeElement ?? null;
  }

  begin({ name, width, height }: Plan): void {
    const zoom = Math.min(PREVIEW.width / width, PREVIEW.height / height);
    this.#preview.width = Math.ceil(2 * zoom * width);
    this.#preview.height = Math.ceil(2 * zoom * height);
    this.#preview.style.width = `${zoom * width}px`;
    this.#save.onclick = null;
    this.#arrange(true);
    this.#fill(0);
    clearSlip(this.#view);
    this.#view.over.append(this.#box);
    this.#words.textContent = `Recording ${name}`;
  }

  progress(share: number, frame: ImageBitmap): void {
    this.#fill(share);
    if (share < 1 && performance.now() - this.#previewed < PREVIEW_PERIOD) return;
    this.#previewed = performance.now();
    const { width, height } = this.#preview;
    const context = this.#preview.getContext("2d");
    if (!context) return;
    context.globalCompositeOperation = "copy";
    context.imageSmoothingQuality = "medium";
    context.drawImage(frame, 0, 0, width, height);
  }

  offer(file: Blob, name: string, saved: boolean): void {
    const size =
      file.size < 1e6 ? `${Math.ceil(file.size / 1e3)} kB` : `${(file.size / 1e6).toFixed(1)} MB`;
    const attended = this.#focused === this.#cancel;
    this.#words.textContent = saved ? `Saved ${name} (${size})` : `${name} (${size}) is ready`;
    this.#save.textContent = saved ? "Save again" : "Save";
    this.#save.onclick = () => download(file, name);
    this.#arrange(false);
    if (attended) (saved ? this.#close : this.#save).focus();
  }

  hide(): void {
    if (this.#box.contains(this.#focused) && this.#opener instanceof HTMLElement) {
      this.#opener.focus();
    }
    this.#opener = this.#save.onclick = null; // which lets go of the file
    this.#box.remove();
  }

  #arrange(filming: boolean): void {
    this.#bar.hidden = this.#cancel.hidden = !filming;
    this.#save.hidden = this.#close.hidden = filming;
  }

  #fill(share: number): void {
    this.#bar.style.setProperty("--share", String(share));
    this.#bar.setAttribute("aria-valuenow", String(Math.round(share * 100)));
  }
}
