/** Lets a visitor give the word an image, by dropping a file on it or by picking one. */

import { button, make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import { watchSwitch } from "./switches.ts";

/** A file up to this many bytes becomes a data: URL, which survives in a share link. */
const SMALL_FILE = 200_000;
const TYPES = "image/png,image/jpeg,image/webp,image/svg+xml";

export function acceptFiles(view: View, box: HTMLElement): void {
  const { signal, surface } = view;
  let lent: string[] = [];

  const use = async (file: File | undefined) => {
    if (!file) return;
    try {
      const image = file.size <= SMALL_FILE ? await dataUrl(file) : URL.createObjectURL(file);
      if (image.startsWith("blob:")) lent.push(image);
      await view.set({ image });
    } catch (error) {
      view.report(error);
    }
    const current = view.get("image");
    for (const url of lent) if (url !== current) URL.revokeObjectURL(url);
    lent = lent.filter((url) => url === current);
  };

  const drag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    box.classList.toggle("word-dropping", event.type === "dragover");
    if (event.type === "drop") void use(event.dataTransfer.files[0]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    surface.addEventListener(type, drag, { signal });
  }

  const input = make("input", { type: "file", accept: TYPES, hidden: "" });
  const pick = button("Use an image", "word-pick", () => input.click());
  input.addEventListener("change", () => {
    void use(input.files?.[0]);
    input.value = ""; // so that picking the same file again is a change
  });
  view.over.append(pick, input);

  watchSwitch(view, "controls", (on) => {
    pick.hidden = !on;
  });
}

function dataUrl(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`The file ${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}
