/** canvas-confetti.js: the API of canvas-confetti 1.9. Python reads the options and draws. */

import { fit, mirror } from "./overlay/mirror.ts";
import { portable, type Shape, shapeFromPath, shapeFromText } from "./overlay/shapes.ts";
import { complain, PATIENCE, preload, python, Sheet, viewportCanvas } from "./overlay/sheet.ts";
import { shared } from "./runtime/runtime.ts";

export interface Options {
  particleCount?: number;
  angle?: number;
  spread?: number;
  startVelocity?: number;
  decay?: number;
  gravity?: number;
  drift?: number;
  flat?: boolean;
  ticks?: number;
  origin?: { x?: number; y?: number };
  colors?: readonly string[];
  shapes?: readonly Shape[];
  scalar?: number;
  zIndex?: number;
  disableForReducedMotion?: boolean;
}

export interface GlobalOptions {
  resize?: boolean;
  /** Accepted, and not needed: drawing is always in the worker. */
  useWorker?: boolean;
  disableForReducedMotion?: boolean;
}

/** ms for which calls are gathered after one has been sent, so that a flood is a few messages. */
const GATHER = 8;
const Z_INDEX = 100;
/** Seconds between attempts to load Python, so that a call a frame is not a download a frame. */
const RETRY = 5;

const now = () => performance.now() / 1000;
let failedAt = -RETRY;

/** One spell of animation. Calls that overlap share it, and its promise. */
class Spell {
  readonly ended: Promise<void>;
  #ending = new AbortController();
  #open: () => Sheet;
  #sheet?: Sheet;
  /** Options, each with the time of its call in seconds. */
  #calls: [unknown, number][] = [];
  #sending = false;
  #warned = false;
  #flying = 0;

  constructor(own: HTMLCanvasElement | null | undefined, resize: boolean, zIndex: number) {
    const { signal } = this.#ending;
    this.ended = new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
    if (own) {
      if (resize) fit(own);
      this.#open = () => mirror(own, resize, signal);
    } else {
      const canvas = viewportCanvas();
      canvas.style.zIndex = String(zIndex);
      (document.body ?? document.documentElement).append(canvas);
      signal.addEventListener("abort", () => canvas.remove());
      this.#open = () => new Sheet(canvas);
    }
  }

  get over(): boolean {
    return this.#ending.signal.aborted;
  }

  add(options: unknown): void {
    this.#calls.push([options, now()]);
    if (!this.#sending) this.#send().catch((error) => this.#fail(error));
  }

  end(): void {
    this.#ending.abort();
    this.#sheet?.close();
    this.#sheet = undefined;
  }

  async #send(): Promise<void> {
    this.#sending = true;
    while (this.#calls.length) {
      const refusal = await python(PATIENCE, now() - this.#calls[0][1]);
      if (this.over) return;
      if (refusal?.late) {
        this.#calls = this.#calls.slice(1).filter(([, time]) => now() - time < PATIENCE);
        if (!this.#warned) console.warn(`Offcut: confetti was dropped: ${refusal.reason}`);
        this.#warned = true;
      } else if (refusal) {
        this.#calls = [];
        failedAt = now();
      } else {
        this.#sheet ??= this.#open();
        void this.#fly(this.#sheet.request("overlay.fire", { calls: this.#calls.splice(0) }));
        await new Promise((resolve) => setTimeout(resolve, GATHER));
      }
    }
    this.#sending = false;
    this.#endIfIdle();
  }

  async #fly(flight: Promise<unknown>): Promise<void> {
    this.#flying++;
    await flight.catch((error) => this.#fail(error));
    this.#flying--;
    this.#endIfIdle();
  }

  #endIfIdle(): void {
    if (!this.#flying && !this.#calls.length) this.end();
  }

  #fail(error: unknown): void {
    if (!this.over) complain(error);
    this.end();
  }
}

/** A confetti function of its own, on `canvas` or else over the page. */
export function create(canvas?: HTMLCanvasElement | null, globals?: GlobalOptions | null) {
  let spell: Spell | undefined;

  function fire(options?: Options | null): Promise<void> {
    if (typeof document === "undefined") return Promise.resolve();
    if (!shared.running && now() < failedAt + RETRY) return Promise.resolve();
    const { zIndex, disableForReducedMotion, shapes, ...rest } = options ?? {};
    const shy = globals?.disableForReducedMotion || disableForReducedMotion;
    const asked = disableForReducedMotion ?? globals?.disableForReducedMotion;
    if ((shy || asked === undefined) && matchMedia("(prefers-reduced-motion: reduce)").matches) {
      return Promise.resolve();
    }
    // A copy, because callers reuse one object for many calls.
    const { origin, colors } = rest;
    const copy = {
      ...rest,
      origin: { x: origin?.x, y: origin?.y },
      colors: Array.isArray(colors) ? [...colors] : colors,
      shapes: Array.isArray(shapes) ? shapes.map(portable) : shapes,
    };
    if (!spell || spell.over) spell = new Spell(canvas, !!globals?.resize, zIndex ?? Z_INDEX);
    spell.add(copy);
    return spell.ended;
  }

  return Object.assign(fire, { reset: () => spell?.end() });
}

const confetti = Object.assign(create(), { create, shapeFromPath, shapeFromText, preload });

export default confetti;
export const { reset } = confetti;
export { preload, shapeFromPath, shapeFromText };
