/** The inside of an <offcut-stage>: its shadow DOM, its link to Python and its parts. */

import { lazily } from "../runtime/lazy.ts";
import { Link } from "../runtime/link.ts";
import { sandbox } from "../runtime/runtime.ts";
import type { Listener } from "../runtime/topics.ts";
import { make, sheet } from "./dom.ts";
import { loadingNotice, offerRetry } from "./notice.ts";
import paper from "./paper.css";
import { PARTS, type PartName, wantedParts } from "./parts.ts";
import { Settings } from "./settings.ts";
import type { Data, Topics, View } from "./view.ts";

const NAMES = Object.keys(PARTS) as PartName[];

/** A script in the worker may name its own events, but never pass for the browser's or ours. */
function isOwnEvent(name: string): boolean {
  const taken = `on${name}` in window || `on${name}` in document;
  return /^(?!ready$|focus|touch|composition)[a-z]+$/.test(name) && !taken;
}

export class Widget {
  readonly link: Link;
  readonly settings: Settings;
  paused = false;
  #element: HTMLElement;
  #root: ShadowRoot;
  #surface = make("div", { class: "surface" });
  #overs = make("div", { class: "over" });
  #belows = make("div", { class: "belows" });
  #left = false;
  #parts = new Map<PartName, { life: AbortController; loaded: Promise<unknown> }>();

  constructor(element: HTMLElement) {
    this.#element = element;
    this.link = new Link({
      element,
      surface: this.#surface,
      canvas: () => {
        const canvas = make("canvas", { "aria-hidden": "true" });
        this.#surface.replaceChildren(canvas);
        return canvas.transferControlToOffscreen();
      },
      opening: () => ({ ...this.settings.opening(), paused: this.paused }),
      missing: async (service) => {
        if (service.startsWith("record")) await this.#addPart("record");
      },
    });
    this.settings = new Settings(this.link);

    const poster = make("slot", { name: "poster", class: "poster" });
    const layers = [this.#surface, poster, this.#overs, loadingNotice(this.link)];
    const stage = make("div", { class: "stage", part: "stage" }, ...layers);
    this.#root = element.attachShadow({ mode: "open" });
    this.#root.adoptedStyleSheets = [sheet(paper)];
    this.#root.append(make("div", { class: "widget" }, stage, this.#belows));

    const { topics } = this.link;
    topics.tell("paused", false);
    topics.on("phase", (phase: Topics["phase"]) => {
      poster.hidden = phase === "ready";
    });
    topics.on("state", () => this.refreshParts());
    topics.on("event", (event: Topics["event"]) => this.#fire(event));
    topics.on("progress", (share: number) => {
      element.dispatchEvent(new CustomEvent("progress", { detail: { share } }));
    });
  }

  /** Call Python, starting it if this widget is in the page. */
  request<T>(op: string, args?: Data): Promise<T> {
    const answer = this.link.request<T>(op, args);
    if (this.#element.isConnected) this.link.start();
    // An element that has left the page may never return to answer.
    if (this.#left) setTimeout(() => this.link.phase === "waiting" && this.link.close());
    return answer;
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.link.topics.tell("paused", paused);
    if (!this.link.untouched) this.link.request("pause", { paused }).catch(() => {});
  }

  /** Fire the `error` event, unless the link has told of this error or nobody is left to hear. */
  report(error: unknown): void {
    const { name, message, traceback } = Object(error);
    if (error === this.link.failure || name === "AbortError") return;
    const detail = { message: message ?? String(error), traceback };
    this.link.topics.tell("event", { name: "error", detail });
  }

  /** Add and remove parts to match the scene and the attributes. */
  refreshParts(): void {
    if (!this.#element.isConnected) return;
    const named = this.settings.get("scene") ?? (this.link.untouched ? OFFCUT_NAMES.scenes[0] : "");
    const wanted = wantedParts(this.#element, String(named).trim().toLowerCase());
    for (const name of NAMES) {
      if (wanted.includes(name)) void this.#addPart(name);
      else if (name !== "record") this.#parts.get(name)?.life.abort();
    }
  }

  close(): void {
    this.#left = true;
    for (const { life } of this.#parts.values()) life.abort();
    this.link.close();
    this.#surface.replaceChildren();
  }

  /** A view that lasts until `signal` aborts. */
  view(signal: AbortSignal, part = ""): View {
    const { link, settings } = this;
    const undo = (action: () => unknown) => signal.addEventListener("abort", action);
    const container = (parent: HTMLElement, kind: string) => {
      const own = make("div", { class: kind, "data-part": part });
      const rank = (box: Element) => NAMES.indexOf(box.getAttribute("data-part") as PartName);
      parent.insertBefore(own, [...parent.children].find((box) => rank(box) > rank(own)) ?? null);
      undo(() => own.remove());
      return own;
    };
    return {
      element: this.#element,
      surface: this.#surface,
      over: container(this.#overs, "over"),
      below: container(this.#belows, "below"),
      signal,
      style: (css) => {
        const root = this.#root;
        const own = sheet(css);
        if (root.adoptedStyleSheets.includes(own)) return;
        root.adoptedStyleSheets = [...root.adoptedStyleSheets, own];
        undo(() => {
          root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== own);
        });
      },
      on: (topic: string, listener: Listener) => link.topics.on(topic, listener, signal),
      tell: (topic, data) => link.topics.tell(topic, data),
      request: (op, args) => this.request(op, args),
      serve: (service, answer) => {
        link.services.set(service, answer);
        undo(() => link.services.delete(service));
      },
      call: (action, ...args) => this.request("call", { action, args }),
      set: (values) => {
        const done = settings.set(values);
        link.start();
        return done;
      },
      get: (name) => settings.get(name),
      pause: (paused) => this.pause(paused),
      report: (error) => this.report(error),
      restart: (cause) => link.runtime.restart(cause),
      sandbox: async () => {
        if (link.runtime !== sandbox) {
          link.close();
          link.runtime = sandbox;
        }
        await this.request("stats");
      },
      get sandboxed() {
        return link.runtime.sandboxed;
      },
    };
  }

  #addPart(name: PartName): Promise<unknown> {
    const present = this.#parts.get(name);
    if (present) return present.loaded;
    const life = new AbortController();
    const view = this.view(life.signal, name);
    life.signal.addEventListener("abort", () => this.#parts.delete(name));
    const loaded = lazily<{ mount(view: View): unknown }>(name, PARTS[name]())
      .then(
        (part) => life.signal.aborted || part.mount(view),
        (error) => {
          offerRetry(view.over, error, () => {
            life.abort();
            this.refreshParts();
          });
          throw error;
        },
      )
      .catch((error) => this.report(error));
    this.#parts.set(name, { life, loaded });
    return loaded;
  }

  #fire({ name, detail }: Topics["event"]): void {
    if (name === "error") {
      const message = String(detail.message);
      const event = new ErrorEvent(name, { message, error: new Error(message), cancelable: true });
      const unheard = this.#element.dispatchEvent(Object.assign(event, { detail }));
      if (unheard) console.warn(`Offcut: ${message}`);
    } else if (isOwnEvent(name)) {
      this.#element.dispatchEvent(new CustomEvent(name, { detail }));
    }
  }
}
