/** Listeners by topic. One that fails, perhaps on a stranger's data, disturbs no other. */

/** Topics that describe a state, so that a new listener hears the latest at once. */
const REPLAYED = ["state", "status", "readout", "phase", "progress", "paused", "offer-script"];

export type Listener = (data: never) => void;

export class Topics {
  readonly latest = new Map<string, unknown>();
  #listeners = new Set<[string, Listener]>();

  on(topic: string, listener: Listener, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    const entry: [string, Listener] = [topic, listener];
    this.#listeners.add(entry);
    signal?.addEventListener("abort", () => this.#listeners.delete(entry));
    if (this.latest.has(topic)) call(listener, this.latest.get(topic));
  }

  tell(topic: string, data: unknown): void {
    if (REPLAYED.includes(topic)) this.latest.set(topic, data);
    for (const [wanted, listener] of [...this.#listeners]) {
      if (wanted === topic) call(listener, data);
    }
  }
}

function call(listener: Listener, data: unknown): void {
  try {
    listener(data as never);
  } catch (error) {
    console.warn("Offcut:", error);
  }
}
