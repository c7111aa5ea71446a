/** <offcut-stage>: its attributes, properties, methods and life in the page. See public.ts. */

import { switchedOn } from "./parts.ts";
import type { Data, SceneState, Topics, View } from "./view.ts";
import { Widget } from "./widget.ts";

const SWITCHES = ["controls", "console", "sound"];
/** An element that is back in the page within this many ms was moved, and keeps its stage. */
const MOVE_GRACE = 100;

const kebab = (name: string) => name.replaceAll("_", "-");
const camel = (name: string) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const widgets = new WeakMap<Element, Widget>();
const widgetOf = (element: Element) => widgets.get(element) as Widget;

/** A view of a widget for code outside it. It lasts until `signal` aborts. */
export function viewOf(element: Element, signal = new AbortController().signal): View {
  return widgetOf(element).view(signal);
}

/** A failure is also an `error` event, so a caller who ignores the promise loses nothing. */
function reported<T>(element: Element, promise: Promise<T>): Promise<T> {
  promise.catch((error) => widgetOf(element).report(error));
  return promise;
}

function defineParameter(target: object, name: string): void {
  Object.defineProperty(target, camel(name), {
    configurable: true,
    get(this: Element) {
      return widgetOf(this).settings.get(name);
    },
    set(this: Element, value: unknown) {
      reported(this, widgetOf(this).settings.assign(name, value));
    },
  });
}

function defineAction(target: object, action: string): void {
  Object.defineProperty(target, camel(action), {
    configurable: true,
    writable: true,
    value(this: Element, ...given: unknown[]) {
      // As a listener, or given `undefined`, an action has no options.
      const args = given.filter((each) => each !== undefined && !(each instanceof Event));
      return reported(this, widgetOf(this).request("call", { action, args }));
    },
  });
}

export function defineElement(): void {
  if (typeof customElements === "undefined" || customElements.get("offcut-stage")) return;
  const parameters = ["seed", ...OFFCUT_NAMES.params];

  class OffcutStage extends HTMLElement {
    static observedAttributes = ["scene", "loading", ...SWITCHES, ...parameters.map(kebab)];

    #widget = new Widget(this);
    #ready!: Promise<void>;
    #settle?: { resolve(): void; reject(error: unknown): void };
    #presence?: AbortController;
    #leaving?: number;

    constructor() {
      super();
      widgets.set(this, this.#widget);
      const { link } = this.#widget;
      link.topics.on("phase", (phase: Topics["phase"]) => this.#enter(phase));
      link.topics.on("state", (state: SceneState) => {
        if (link.runtime.sandboxed) return;
        // A scene written by a user gets its properties and methods too.
        for (const { name } of state.params)
          if (!(camel(name) in this)) defineParameter(this, name);
        for (const { name } of state.actions) if (!(camel(name) in this)) defineAction(this, name);
      });
    }

    /** Asking starts a lazy load, or a script that awaits this off screen would wait for ever. */
    get ready(): Promise<void> {
      const { link } = this.#widget;
      if (this.isConnected && link.phase === "waiting") link.start();
      return this.#ready;
    }

    get scene(): unknown {
      return this.#widget.settings.get("scene");
    }

    set scene(name: unknown) {
      this.#reflect("scene", name);
    }

    get loading(): string {
      return this.getAttribute("loading")?.trim().toLowerCase() === "eager" ? "eager" : "lazy";
    }

    set loading(value: unknown) {
      this.#reflect("loading", value);
    }

    get paused(): boolean {
      return this.#widget.paused;
    }

    pause(): void {
      this.#widget.pause(true);
    }

    resume(): void {
      this.#widget.pause(false);
    }

    retry(): Promise<void> {
      this.#widget.link.start();
      return this.#ready;
    }

    run(source: string): Promise<unknown> {
      return this.#widget.request("scripting.run", { source });
    }

    stats(): Promise<unknown> {
      return this.#widget.request("stats");
    }

    connectedCallback(): void {
      clearTimeout(this.#leaving);
      this.#adoptEarlyProperties();
      this.#presence = new AbortController();
      const { link } = this.#widget;
      const refresh = () => this.#widget.refreshParts();
      // The parser connects an element before its children, among which may be a script.
      const children = new MutationObserver(refresh);
      const near = new IntersectionObserver(
        (entries) => {
          if (link.phase === "waiting" && entries.some((each) => each.isIntersecting)) link.start();
        },
        { rootMargin: "300px" },
      );
      children.observe(this, { childList: true });
      near.observe(this);
      this.#presence.signal.addEventListener("abort", () => {
        children.disconnect();
        near.disconnect();
      });
      // An iframe or a floating window that goes away does not disconnect what it held.
      const home = this.ownerDocument.defaultView;
      const leave = (event: PageTransitionEvent) => event.persisted || this.#widget.close();
      if (home !== window) home?.addEventListener("pagehide", leave, this.#presence);
      refresh();
      if (this.loading === "eager" || !link.untouched) link.start();
    }

    disconnectedCallback(): void {
      this.#presence?.abort();
      this.#leaving = setTimeout(() => this.#widget.close(), MOVE_GRACE);
    }

    attributeChangedCallback(attribute: string, old: string | null, text: string | null): void {
      const { settings, link } = this.#widget;
      if (attribute === "scene") {
        if (text === old && text === this.scene) return;
        const shown = settings.show(text, this.#attributeValues());
        reported(this, shown).catch(() => this.#widget.refreshParts());
        this.#widget.refreshParts();
      } else if (attribute === "loading") {
        if (this.#presence && this.isConnected && this.loading === "eager") link.start();
      } else if (SWITCHES.includes(attribute)) {
        if (this.#presence) this.#widget.refreshParts();
      } else {
        reported(this, settings.assign(attribute.replaceAll("-", "_"), text ?? undefined));
      }
    }

    #reflect(attribute: string, value: unknown): void {
      if (value === null || value === undefined) this.removeAttribute(attribute);
      else this.setAttribute(attribute, String(value));
    }

    #attributeValues(): Data {
      const given = parameters.filter((name) => this.hasAttribute(kebab(name)));
      return Object.fromEntries(given.map((name) => [name, this.getAttribute(kebab(name))]));
    }

    /** Properties set before this script ran hide the class's own; set them again. */
    #adoptEarlyProperties(): void {
      for (const [name, value] of Object.entries(this)) {
        if (!Object.hasOwn(OffcutStage.prototype, name)) continue;
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
    }

    #enter(phase: Topics["phase"]): void {
      const settle = this.#settle;
      if (phase === "ready" || phase === "failed") {
        this.#settle = undefined;
        if (phase === "failed") {
          settle?.reject(this.#widget.link.failure);
          this.#ready = Promise.reject(this.#widget.link.failure);
        } else {
          settle?.resolve();
          this.dispatchEvent(new CustomEvent("ready"));
        }
      } else if (!settle) {
        this.#ready = new Promise<void>((resolve, reject) => {
          this.#settle = { resolve, reject };
        });
      }
      this.#ready.catch(() => {}); // the `error` event tells of it; the host need not listen
    }
  }

  for (const name of parameters) defineParameter(OffcutStage.prototype, name);
  for (const name of OFFCUT_NAMES.actions) defineAction(OffcutStage.prototype, name);
  for (const name of SWITCHES) {
    Object.defineProperty(OffcutStage.prototype, name, {
      get(this: HTMLElement) {
        return switchedOn(this, name);
      },
      set(this: HTMLElement, on: unknown) {
        if (on || on === "") this.setAttribute(name, on === true ? "" : String(on));
        else if (name === "sound" && on === false) this.setAttribute(name, "off");
        else this.removeAttribute(name);
      },
    });
  }
  customElements.define("offcut-stage", OffcutStage);
}
