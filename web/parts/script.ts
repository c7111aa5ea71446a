/** Runs the element's `<script type="text/python">` children, again after each restart. */

import type { View } from "../element/view.ts";
import { markupScripts, sourceOf } from "./markup.ts";

/** A restart this many ms after a run may be the doing of a callback or task that it left. */
const SUSPECT_FOR = 30_000;

export function mount(view: View): void {
  let ranAt: number | undefined;
  /** Whether Python has yet to answer since the scripts began. */
  let blocking = false;
  let suspicions = 0;

  async function run(): Promise<void> {
    const sources = await Promise.all(markupScripts(view.element).map(sourceOf));
    ranAt = performance.now();
    blocking = true;
    for (const source of sources) view.request("scripting.markup", { source }).catch(report);
    await view.request("stats");
    blocking = false;
  }

  function report(error: Error): void {
    if (!/^(Stopped|CancelledError)/.test(error.message)) view.report(error);
  }

  view.on("phase", (phase) => {
    if (phase === "ready") {
      if (!blocking && suspicions < 2) run().catch(report);
      else report(new Error("The page's script was not run again, as it seems to stop Python."));
    } else if (phase === "waiting") {
      [ranAt, blocking] = [undefined, false]; // moved, not broken
    } else if (ranAt !== undefined) {
      suspicions = performance.now() - ranAt < SUSPECT_FOR ? suspicions + 1 : 0;
      ranAt = undefined;
    }
  });
  view.on("reset", () => {
    suspicions = 0;
    if (!blocking) run().catch(report);
  });
}
