/** The page's one Python worker, shared by every stage, and the watchdog that restarts it. */

import type { Data } from "../element/view.ts";
import { launch, type Port } from "../loader/launch.ts";

/** What the runtime tells each stage's link. */
export interface Client {
  progress(share: number): void;
  connected(): void;
  /** The worker has gone. Unless `final`, another is on its way. */
  lost(error: Error, final: boolean): void;
  receive(message: Data): void;
}

/** Seconds of silence that mean Python is stuck. Its own limit on blocking code is 10 s. */
const PATIENCE = 13;
/** More restarts than this within a minute, and the visitor is asked before the next. */
const RESTARTS = 5;

export class Runtime {
  readonly clients = new Map<number, Client>();
  #port?: Port;
  #starting?: Promise<void>;
  #watchdog?: number;
  #silence = 0;
  #restarts: number[] = [];

  constructor(readonly sandboxed: boolean) {}

  get running(): boolean {
    return this.#port !== undefined;
  }

  /** Start Python if it is not there. After a failure, calling this again is the retry. */
  start(): Promise<void> {
    this.#starting ??= this.#launch();
    return this.#starting;
  }

  post(message: Data, transfer?: Transferable[]): void {
    this.#port?.post(message, transfer);
  }

  restart(cause: string): void {
    if (!this.#port) return;
    this.#port.terminate();
    this.#port = this.#starting = undefined;
    clearInterval(this.#watchdog);
    const now = performance.now();
    this.#restarts = [...this.#restarts.filter((time) => now - time < 60_000), now];
    const final = this.#restarts.length > RESTARTS;
    const outcome = final ? "Python keeps stopping" : "Python was restarted";
    this.#lose(new Error(`${outcome}: ${cause}`), final);
    if (!final && this.clients.size) this.start().catch(() => {});
  }

  async #launch(): Promise<void> {
    try {
      this.#port = await launch({
        sandboxed: this.sandboxed,
        onProgress: (share) => {
          for (const client of this.clients.values()) client.progress(share);
        },
        onMessage: (message) => {
          this.#silence = 0;
          const data = Object(message) as Data;
          this.clients.get(data.stage as number)?.receive(data);
        },
        onCrash: (cause) => this.restart(cause),
      });
    } catch (error) {
      this.#starting = undefined;
      this.#lose(error as Error, true);
      throw error;
    }
    this.#silence = 0;
    // Ticks are counted, not timed, so a suspended page does not look like a stuck worker.
    this.#watchdog = setInterval(() => {
      if (document.hidden || !this.clients.size) return;
      if (this.#silence++ >= PATIENCE) this.restart(`it did not answer for ${PATIENCE} s`);
      else if (this.#silence === 1) this.post({ ping: true });
    }, 1000);
    for (const client of [...this.clients.values()]) client.connected();
  }

  #lose(error: Error, final: boolean): void {
    for (const client of [...this.clients.values()]) client.lost(error, final);
  }
}

export const shared = new Runtime(false);
/** For code from strangers: an opaque origin, with no way to the site's storage or cookies. */
export const sandbox = new Runtime(true);

/** Start Python when the page is next idle, so that the first celebration is on time. */
export async function preload(): Promise<void> {
  if (typeof document === "undefined") return;
  await new Promise((idle) =>
    "requestIdleCallback" in globalThis
      ? requestIdleCallback(idle, { timeout: 500 })
      : setTimeout(idle),
  );
  await shared.start();
}
