/** `confetti()`: a celebration over the whole page, which leaves nothing behind. */

import type { Data } from "../element/view.ts";
import { type From, locate } from "./origin.ts";
import { PATIENCE, python, Sheet, viewportCanvas } from "./sheet.ts";

/** The options of `confetti()` besides those of a burst. */
export interface OverlayOptions {
  /** Where a burst starts. */
  from?: From | null;
  mode?: "burst" | "cannon" | "rain";
  /** Seconds of rain. */
  duration?: number;
  seed?: number;
  /** Seconds to wait for Python before the celebration is dropped. */
  patience?: number;
  /** Stops the celebration. */
  signal?: AbortSignal;
}

export interface Outcome {
  outcome: "finished" | "stopped" | "dropped";
  /** Why it was dropped. */
  reason?: string;
  /** What went wrong without stopping it, such as an image that did not load. */
  errors: string[];
}

/** Resolves when its own scraps are gone. Only a wrong option rejects it. */
export interface Celebration extends Promise<Outcome> {
  pause(): void;
  resume(): void;
  stop(): void;
}

/** The canvas that overlapping celebrations share. */
class Overlay {
  readonly sheet: Sheet;
  users = 0;
  #host = document.createElement("offcut-overlay");
  #canvas = viewportCanvas();

  constructor() {
    // In a shadow root, so that the page's rules for ::backdrop do not dim the screen.
    this.#host.style.cssText = "all:initial;display:contents";
    this.#host.attachShadow({ mode: "open" }).append(this.#canvas);
    this.#canvas.popover = "manual";
    document.documentElement.append(this.#host);
    document.addEventListener("toggle", this, true);
    this.raise();
    this.sheet = new Sheet(this.#canvas);
  }

  /** Only the top layer is above a modal dialog, and there the last to arrive is highest. */
  raise(): void {
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    this.#canvas.togglePopover(false);
    this.#canvas.togglePopover(true);
  }

  /** A dialog or a popover has opened or closed. */
  handleEvent(): void {
    this.raise();
  }

  release(): void {
    if (--this.users) return;
    overlay = undefined;
    document.removeEventListener("toggle", this, true);
    this.sheet.close();
    this.#host.remove();
  }
}

let overlay: Overlay | undefined;
let celebrations = 0;

export function confetti(options?: (OverlayOptions & Data) | Event | null): Celebration {
  const number = ++celebrations;
  const ending = new AbortController();
  let using: Overlay | undefined;
  let paused = false;
  const tell = (op: string, args?: Data) => {
    using?.sheet.request(`overlay.${op}`, { number, ...args }).catch(() => {});
  };
  const pause = (wanted: boolean) => () => {
    paused = wanted;
    tell("pause", { paused });
  };
  const stop = () => ending.abort();
  const stopped = new Promise<Outcome>((resolve) => {
    ending.signal.onabort = () => resolve({ outcome: "stopped", errors: [] });
  });
  const dropped = (reason: string): Outcome => ({ outcome: "dropped", reason, errors: [] });

  async function celebrate(): Promise<Outcome> {
    if (typeof document === "undefined") return dropped("there is no page");
    if (typeof (options ?? {}) !== "object") {
      throw new TypeError(`confetti() takes options such as {count: 200}, got ${String(options)}`);
    }
    // So that it can be an event listener itself.
    const given = (options?.preventDefault ? { from: options } : { ...options }) as OverlayOptions;
    const { from, signal, patience = PATIENCE, ...rest } = given;
    if (!(patience >= 0)) throw new TypeError(`patience must be 0 s or more, got ${patience}`);
    if (signal && !signal.addEventListener) throw new TypeError("signal must be an AbortSignal");
    const { point, element } = locate(from);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop, { signal: ending.signal });

    const refusal = ending.signal.aborted ? undefined : await python(patience);
    if (ending.signal.aborted) return stopped;
    if (refusal) return dropped(refusal.reason);
    try {
      overlay?.raise();
      using = overlay ??= new Overlay();
      using.users++;
      const args = { number, options: rest, point: point ?? null };
      const ended = using.sheet.request<string[]>("overlay.throw", args, element);
      if (paused) tell("pause", { paused });
      return { outcome: "finished", errors: await ended };
    } catch (error) {
      if ("traceback" in (error as Error)) throw error; // Python refused an option
      return dropped((error as Error).message);
    }
  }

  const outcome = Promise.race([celebrate(), stopped]).finally(() => {
    if (ending.signal.aborted) tell("stop");
    stop();
    using?.release();
    using = undefined;
  });
  return Object.assign(outcome, { pause: pause(true), resume: pause(false), stop });
}
