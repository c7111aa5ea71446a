import type { View } from "../element/view.ts";

export function mount(_view: View): void {}
