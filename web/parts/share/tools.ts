/** The console's Share, Presets and Record buttons. */

import type { View } from "../../element/view.ts";

/** The console's script pane. */
export interface ScriptPane {
  get(): string;
  set(text: string): void;
  run(): Promise<void>;
}

export function mountTools(_view: View, _toolbar: HTMLElement, _script: ScriptPane): void {}
