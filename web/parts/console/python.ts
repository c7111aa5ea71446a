/** The console's one way to run code, which keeps a link's code in the sandbox. */

import type { Transaction } from "@codemirror/state";
import type { View } from "../../element/view.ts";
import type { Code } from "./store.ts";

/** Whether foreign code has been on this page's screen, from where it could be copied. */
let exposed = false;

export function expose(): void {
  exposed = true;
}

/** Whether an edit may have brought in a link's code. What the visitor types is their own. */
export function bringsForeign(edit: Transaction, view: View): boolean {
  const brought = edit.isUserEvent("input.paste") || edit.isUserEvent("input.drop");
  return brought && (exposed || view.sandboxed);
}

/** Resolves with the number of the line that failed, if one did. */
export async function run(view: View, op: string, code: Code): Promise<number | undefined> {
  const { text, foreign } = code;
  if (foreign) await view.sandbox();
  const line = await view.request(op, { source: text });
  return Number.isInteger(line) ? (line as number) : undefined;
}

/** A list from the worker, which may be anything. */
export function listOf(data: unknown, most: number): Record<string, unknown>[] {
  return Array.isArray(data) ? data.slice(0, most).map((item) => Object(item)) : [];
}
