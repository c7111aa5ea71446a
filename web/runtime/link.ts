/** The page's end of one stage: its canvas, its requests and what Python asks in return. */

import type { Data, Topics as Known } from "../element/view.ts";
import { watchSurface } from "../page/surface.js";
import { lazily } from "./lazy.ts";
import { type Client, type Runtime, shared } from "./runtime.ts";
import { Topics } from "./topics.ts";

export interface Owner {
  /** Its CSS variables and font are the stage's. */
  element: HTMLElement;
  /** The stage takes this box's size and its pointer input. Without one, request "surface". */
  surface?: HTMLElement;
  /** Put a new canvas in place. Each start of Python needs one that has never been used. */
  canvas(): OffscreenCanvas;
  /** The scene to open with, and its parameters and seed, at each start of Python. */
  opening(): { scene: unknown; values: Data; paused?: boolean };
  /** Called when Python asks for a service that nobody serves, to load one. */
  missing?(service: string): Promise<void>;
}

interface Call {
  message: Data;
  resolve(value: never): void;
  reject(error: Error): void;
}

/** What Python may raise, besides "state". Any other topic is the page's own, and so trusted. */
const PYTHON_TOPICS = /^(status|readout|event|sounds|output|running|record\.abandoned)$/;
let lastId = 0;

export class Link implements Client {
  readonly topics = new Topics();
  readonly services = new Map<string, (data: Data) => unknown>();
  runtime: Runtime = shared;
  /** Why loading failed, while the phase is "failed". */
  failure?: Error;
  #owner: Owner;
  #id = 0;
  /** Exists while the stage does, in the worker. */
  #connection?: AbortController;
  #calls = new Map<number, Call>();
  #sent = new Set<number>();

  constructor(owner: Owner) {
    this.#owner = owner;
    this.topics.tell("phase", "waiting");
    this.services.set("picture", (request) => this.#picture(request));
  }

  get phase(): Known["phase"] {
    return this.topics.latest.get("phase") as Known["phase"];
  }

  /** Whether what `opening()` gives has yet to be used, with no request waiting behind it. */
  get untouched(): boolean {
    return !this.#connection && !this.#calls.size;
  }

  /** Open the stage, starting Python if need be. After a failure this is the retry. */
  start(): void {
    if (this.phase === "loading" || this.phase === "ready") return;
    // An element is still "connected" to the document of an iframe or window that has gone.
    if (!this.#owner.element.ownerDocument.defaultView) return;
    this.runtime.clients.delete(this.#id);
    this.#id = ++lastId;
    this.runtime.clients.set(this.#id, this);
    this.topics.tell("phase", "loading");
    if (this.runtime.running) this.connected();
    else this.runtime.start().catch(() => {}); // reported through lost()
  }

  /** Call Python. Until `start()` has opened the stage, requests wait in order. */
  request<T = unknown>(op: string, args: Data = {}): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const call = ++lastId;
      const message = { call, op, args: copy(args) };
      this.#calls.set(call, { message, resolve, reject });
      if (this.#connection) this.#send(call);
    });
  }

  /** Remove the stage from the worker. `start()` opens a new one. */
  close(): void {
    if (this.#connection) this.runtime.post({ stage: this.#id, close: true });
    this.runtime.clients.delete(this.#id);
    this.#disconnect(new DOMException("The stage was closed", "AbortError"), true);
    this.topics.tell("phase", "waiting");
  }

  progress(share: number): void {
    this.topics.tell("progress", share);
  }

  connected(): void {
    let canvas: OffscreenCanvas;
    try {
      canvas = this.#owner.canvas();
    } catch (error) {
      this.lost(error as Error, true);
      return;
    }
    const connection = new AbortController();
    const stage = this.#id;
    this.#connection = connection;
    this.runtime.post({ stage, canvas }, [canvas]);
    const send = (op: string, args: Data) => this.runtime.post({ stage, op, args });
    if (this.#owner.surface) watchSurface(this.#owner.surface, send, connection.signal);
    const waiting = [...this.#calls.keys()];
    const opening = this.#owner.opening();
    const seed = opening.values.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    this.request("open", { ...opening, values: { ...opening.values, seed } }).then(
      () => connection.signal.aborted || this.topics.tell("phase", "ready"),
      (error) => connection.signal.aborted || this.lost(error, true),
    );
    for (const call of waiting) this.#send(call);
  }

  lost(error: Error, final: boolean): void {
    if (final && this.#connection) this.runtime.post({ stage: this.#id, close: true });
    this.#disconnect(error, final);
    this.failure = error;
    this.topics.tell("phase", final ? "failed" : "loading");
    this.topics.tell("event", { name: "error", detail: { message: error.message } });
  }

  /** Nothing in a message is trusted: the worker may be running a stranger's script. */
  receive(message: Data): void {
    const { reply, topic, ask } = message;
    if (typeof reply === "number" && this.#sent.delete(reply)) {
      const call = this.#calls.get(reply);
      this.#calls.delete(reply);
      if (message.error) call?.reject(pythonError(Object(message.error)));
      else call?.resolve(message.value as never);
    } else if (topic === "state") {
      // A scene's declarations come once; after that, only its values do.
      this.topics.tell(topic, {
        ...Object(this.topics.latest.get(topic)),
        ...Object(message.data),
      });
    } else if (typeof topic === "string" && PYTHON_TOPICS.test(topic)) {
      this.topics.tell(topic, message.data);
    } else if (typeof ask === "number" && typeof message.service === "string") {
      void this.#answer(ask, message.service, Object(message.data));
    }
  }

  #send(call: number): void {
    const message = this.#calls.get(call)?.message as Data;
    const variables = cssVariables(this.#owner.element, message.args);
    this.#sent.add(call);
    this.runtime.post({ ...message, stage: this.#id, variables });
  }

  /** Requests that the worker had are lost with it; the rest wait on, unless this is `final`. */
  #disconnect(error: Error, final: boolean): void {
    this.#connection?.abort();
    this.#connection = undefined;
    for (const [number, call] of this.#calls) {
      if (!this.#sent.delete(number) && !final) continue;
      this.#calls.delete(number);
      call.reject(error);
    }
  }

  async #answer(answer: number, service: string, data: Data): Promise<void> {
    const connection = this.#connection;
    const post = (result: Data) => {
      if (connection === this.#connection)
        this.runtime.post({ stage: this.#id, answer, ...result });
    };
    try {
      if (!this.services.has(service)) await this.#owner.missing?.(service);
      const serve = this.services.get(service);
      if (!serve) throw new Error(`this page cannot do ${service}`);
      post({ value: await serve(data) });
    } catch (error) {
      post({ error: String((error as Error).message) });
    }
  }

  async #picture(request: Data): Promise<unknown> {
    const { ownPicture } = await lazily("pictures", import("./pictures.ts")).catch((error) => {
      // No word can be drawn without it, so this is a failed load, with its retry.
      if (this.#connection) this.lost(error, true);
      throw error;
    });
    return ownPicture(request, this.#owner.element, this.runtime.sandboxed);
  }
}

/** Arguments as they are now, whatever the caller does to them while they wait. */
function copy(args: Data): Data {
  try {
    return structuredClone(args);
  } catch {
    // Frameworks wrap state in proxies, which only JSON sees through.
    return JSON.parse(JSON.stringify(args));
  }
}

/** The values of the CSS variables that a request mentions. A worker cannot read them. */
function cssVariables(element: HTMLElement, args: unknown): Record<string, string> {
  const found: Record<string, string> = {};
  const text = JSON.stringify(args, (_, value) => (typeof value === "bigint" ? 0 : value));
  for (const [, name = "color"] of text.matchAll(/var\(\s*(--[\w-]+)|currentcolor/gi)) {
    found[name] = getComputedStyle(element).getPropertyValue(name);
  }
  return found;
}

function pythonError({ message, traceback }: Data): Error {
  const text = (value: unknown) => (typeof value === "string" ? value : "");
  return Object.assign(new Error(text(message)), {
    name: "PythonError",
    traceback: text(traceback),
  });
}
