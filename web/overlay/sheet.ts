/** What both one-call ways in share: waiting for Python, and a stage that lasts while it is used. */

import type { Data } from "../element/view.ts";
import { Link } from "../runtime/link.ts";
import { shared, preload as startWhenIdle } from "../runtime/runtime.ts";

/** Seconds that a celebration waits for Python. Any later, and its moment has passed. */
export const PATIENCE = 4;

export interface Refusal {
  reason: string;
  /** Python is still loading; otherwise it has failed to. */
  late: boolean;
}

/** Start Python, for a call made `waited` seconds ago. Resolves with nothing once it runs. */
export function python(patience: number, waited = 0): Promise<Refusal | undefined> {
  if (shared.running) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const timer = setTimeout(
      () => resolve({ reason: `Python was still loading after ${patience} s`, late: true }),
      Math.min((patience - waited) * 1000, 2 ** 31 - 1),
    );
    shared
      .start()
      .then(
        () => resolve(undefined),
        (error) => resolve({ reason: complain(error), late: false }),
      )
      .finally(() => clearTimeout(timer));
  });
}

/** Tell the developer, and not the page's error handlers. */
export function complain(error: unknown): string {
  const message = String((error as Error).message ?? error);
  console.error(`Offcut: ${message}`);
  return message;
}

/** A canvas over the whole viewport that the page's style sheets, pointers and layout never meet. */
export function viewportCanvas(): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.style.cssText =
    "all:initial;display:block;position:fixed;top:0;left:0;width:100%;height:100%;pointer-events:none";
  canvas.ariaHidden = "true";
  return canvas;
}

/** A stage on a new canvas. Python must be running. */
export class Sheet {
  #link: Link;
  #owner;

  /** With no `canvas` to fill, the stage is unseen and takes its size from "surface" requests. */
  constructor(canvas?: HTMLCanvasElement) {
    this.#owner = {
      element: document.body ?? document.documentElement,
      surface: canvas,
      canvas: () => canvas?.transferControlToOffscreen() ?? new OffscreenCanvas(1, 1),
      opening: () => ({ scene: "confetti", values: {} }),
    };
    this.#link = new Link(this.#owner);
    this.#link.topics.on("event", ({ name, detail }: { name: string; detail: Data }) => {
      if (name === "error") complain(detail);
    });
    this.#link.start();
  }

  /** CSS variables in `args` are read at `scope`, or else at the body. */
  request<T>(op: string, args: Data, scope?: Element): Promise<T> {
    const { failure } = this.#link;
    if (failure) return Promise.reject(failure);
    const body = this.#owner.element;
    if (scope?.isConnected) this.#owner.element = scope as HTMLElement;
    const reply = this.#link.request<T>(op, args);
    this.#owner.element = body;
    return reply;
  }

  serve(service: string, answer: (data: Data) => unknown): void {
    this.#link.services.set(service, answer);
  }

  close(): void {
    this.#link.close();
  }
}

let rehearsal: Promise<unknown> | undefined;

/** Start Python when the page is next idle, and rehearse, so that the first call is on time. */
export async function preload(): Promise<void> {
  await startWhenIdle();
  if (!shared.running) return;
  rehearsal ??= rehearse().catch(complain);
  await rehearsal;
}

/** Throw a little where nobody sees it, which leaves nothing to import or compile. */
async function rehearse(): Promise<void> {
  const sheet = new Sheet();
  const play = async () => {
    const size = { width: innerWidth, height: innerHeight, ratio: devicePixelRatio };
    await sheet.request("surface", { ...size, visible: true, calm: false });
    await sheet.request("overlay.throw", { number: 0, options: { lifetime: 0.15 }, point: null });
    await sheet.request("overlay.fire", { calls: [[{ ticks: 8 }, 0]] });
  };
  // A hidden tab plays no frames.
  const timeUp = new Promise((resolve) => setTimeout(resolve, 1000));
  await Promise.race([play(), timeUp]).finally(() => sheet.close());
}
