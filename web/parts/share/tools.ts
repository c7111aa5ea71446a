/** The console's Share, Save, Open and Record buttons. */

import { make } from "../../element/dom.ts";
import type { View } from "../../element/view.ts";
import { openPreset } from "./open.ts";
import css from "./panel.css";
import { recordPanel } from "./record-panel.ts";
import { sharePanel, written } from "./share-panel.ts";
import { button, download, sentence, slip } from "./slip.ts";

/** The console's script pane. */
export interface ScriptPane {
  get(): string;
  set(text: string): void;
  run(): Promise<void>;
}

export function mountTools(view: View, toolbar: HTMLElement, script: ScriptPane): void {
  view.style(css);
  const tool = (label: string, title: string, failure: string, use: () => unknown) => {
    const made = button(label, async () => {
      try {
        await use();
      } catch (error) {
        slip(view, `${failure}: ${sentence(error)}`);
      }
    });
    made.title = title;
    made.dataset.tool = label.toLowerCase();
    toolbar.append(made);
  };

  let openShare: (() => void) | undefined;
  tool("Share", "Share as a link, an embed or Python", "Not shared", () => {
    openShare ??= sharePanel(view, () => script.get());
    openShare();
  });

  tool("Save", "Save a preset file", "Not saved", async () => {
    const { text, stem } = await written(view, "preset", script.get());
    download(new Blob([text], { type: "application/json" }), `${stem}.json`);
  });

  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    await openPreset(view, file).catch((error) => slip(view, `Not opened: ${sentence(error)}`));
    picker.value = ""; // or the same file could not be chosen twice
  };
  toolbar.append(picker);
  tool("Open", "Open a preset file", "Not opened", () => picker.click());

  let recording: Promise<() => void> | undefined;
  tool("Record", "Record a video, a GIF or a picture", "Not recorded", async () => {
    recording ??= recordPanel(view).catch((error) => {
      recording = undefined;
      throw error;
    });
    (await recording)();
  });
}
