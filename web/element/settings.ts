/** What the page knows of a widget's scene, seed and parameters, before and after Python loads. */

import type { Link } from "../runtime/link.ts";
import type { Data, SceneState } from "./view.ts";

export class Settings {
  /** What the stage opens with, should it start or restart now. */
  #scene: unknown = null;
  #values: Data = {};
  /** Values on their way to Python, which reading a property already gives. */
  #pending = new Map<string, [unknown]>();
  #state?: SceneState;
  /** The parameters of a scene written by a user, kept for when its script shows it again. */
  #orphan?: { title: string; values: Data };
  #link: Link;

  constructor(link: Link) {
    this.#link = link;
    link.topics.on("state", (state: SceneState) => this.#follow(state));
  }

  opening(): { scene: unknown; values: Data } {
    const values = this.#values;
    if (this.#state) this.#orphan = { title: this.#state.title, values };
    this.#state = undefined;
    return { scene: this.#scene, values };
  }

  get(name: string): unknown {
    const pending = this.#pending.get(name);
    if (pending) return pending[0];
    if (name === "scene") return this.#scene;
    return this.#state && name !== "seed" ? this.#state.values[name] : this.#values[name];
  }

  /** Set parameters. An undefined value restores the default. */
  async set(values: Data): Promise<void> {
    const entries = Object.entries(values);
    const given = entries.filter(([, value]) => value !== undefined);
    const dropped = entries.filter(([, value]) => value === undefined);
    await this.#whilePending(
      given,
      Promise.all([
        ...dropped.map(([name]) => this.#link.request("reset", { name })),
        given.length && this.#link.request("set", { values: Object.fromEntries(given) }),
      ]),
    );
  }

  /** As `set`, but a value given before the stage opens is one that the scene starts with. */
  async assign(name: string, value: unknown): Promise<void> {
    if (!this.#link.untouched) return this.set({ [name]: value });
    const { [name]: _, ...others } = this.#values;
    this.#values = value === undefined ? others : { ...others, [name]: value };
    this.#link.topics.tell("given", null);
  }

  /** Change scene. The new one takes those of `values` that it has. */
  async show(scene: unknown, values: Data): Promise<void> {
    if (!this.#link.untouched) {
      return this.#whilePending([["scene", scene]], this.#link.request("show", { scene, values }));
    }
    this.#scene = scene;
  }

  async #whilePending(entries: [string, unknown][], request: Promise<unknown>): Promise<void> {
    const marks = entries.map(([name, value]) => [name, [value]] as [string, [unknown]]);
    for (const [name, mark] of marks) this.#pending.set(name, mark);
    this.#link.topics.tell("given", null);
    try {
      await request;
    } finally {
      for (const [name, mark] of marks) {
        if (this.#pending.get(name) === mark) this.#pending.delete(name);
      }
    }
  }

  #follow(state: SceneState): void {
    const chosen = Object.fromEntries(state.chosen.map((name) => [name, state.values[name]]));
    if (state.values === Object(state.values)) this.#state = state;
    this.#scene = state.scene;
    this.#values = { ...chosen, seed: state.seed };
    if (this.#orphan?.title !== state.title) return;
    const kept = Object.entries(this.#orphan.values).filter(
      ([name, value]) =>
        name in state.values && JSON.stringify(value) !== JSON.stringify(state.values[name]),
    );
    this.#orphan = undefined;
    // A value that Python has just refused, when it opened, is refused again unheard.
    if (kept.length) this.set(Object.fromEntries(kept)).catch(() => {});
  }
}
