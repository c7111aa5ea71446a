/** The `controls` panel: action buttons, pause, the read-out and a control for each parameter. */

import { button, make } from "../element/dom.ts";
import type { SceneState, View } from "../element/view.ts";
import { loadFont } from "../loader/fonts.ts";
import css from "./controls/controls.css";
import { type Field, field, figure, label } from "./controls/fields.ts";

export function mount(view: View): void {
  view.style(css);
  loadFont("Nunito").catch(() => {}); // the system's font will do

  let paused = false;
  let state: SceneState | undefined;
  let fields = new Map<string, Field>();
  let built = "";

  const pause = button("Pause", "", () => view.pause(!paused));
  const more = button("More", "", () => {
    more.ariaExpanded = String(panel.classList.toggle("open"));
    build();
  });
  const reset = button("Reset", "", () => {
    const defaults = Object.fromEntries((state?.chosen ?? []).map((name) => [name, undefined]));
    view.set(defaults).catch(view.report);
  });
  const actions = make("div", { class: "actions" });
  const readout = make("div", { class: "readout", part: "readout" });
  const strip = make("div", { class: "fields" });
  const panel = make(
    "div",
    { class: "controls", part: "controls", role: "group", "aria-label": "Controls" },
    make("div", { class: "row" }, actions, more),
    strip,
  );
  more.ariaExpanded = "false";
  view.over.append(make("div", { class: "corner" }, pause, readout));
  view.below.append(panel);

  function build(): void {
    if (!state) return;
    const { values, chosen } = state;
    // A scene that features nothing shows all that is its own; every scene has a volume.
    const own = [...state.params, ...state.actions].map(({ name }) => name);
    const featured = state.featured.length ? state.featured : own.filter((n) => n !== "volume");
    const open = panel.classList.contains("open");
    const rank = ({ name }: { name: string }) =>
      featured.includes(name) ? featured.indexOf(name) : featured.length;
    const shown = <T extends { name: string }>(items: T[], all: boolean) =>
      items.filter(({ name }) => all || featured.includes(name)).sort((a, b) => rank(a) - rank(b));
    const params = shown(state.params, open);
    const doable = shown(state.actions, false).filter(({ plain }) => plain);

    const layout = JSON.stringify([params, doable, open]);
    if (layout !== built) {
      built = layout;
      fields = new Map(params.map((param) => [param.name, field(param, view)]));
      strip.replaceChildren(
        ...[...fields.values()].map(({ box }) => box),
        ...(open ? [reset] : []),
      );
      actions.replaceChildren(
        ...doable.map(({ name, doc }) =>
          Object.assign(
            button(label(name), "", () => view.call(name).catch(view.report)),
            { title: doc },
          ),
        ),
      );
      requestAnimationFrame(fit);
    }
    for (const [name, each] of fields) each.show(values[name], chosen.includes(name));
  }

  /** Closed, the panel keeps its height, and shows only the fields that it has room for. */
  function fit(): void {
    const grid = getComputedStyle(strip);
    const room = grid.gridTemplateColumns.split(" ").length * +grid.getPropertyValue("--rows");
    for (const [index, { box }] of [...fields.values()].entries()) {
      box.hidden = index >= room && !panel.classList.contains("open");
    }
  }
  const width = new ResizeObserver(() => requestAnimationFrame(fit));
  width.observe(actions);
  view.signal.addEventListener("abort", () => width.disconnect());

  view.on("state", (latest) => {
    state = latest;
    build();
  });
  view.on("paused", (now) => {
    paused = now;
    pause.textContent = paused ? "Play" : "Pause";
  });
  view.on("readout", ({ fps, alive }) => {
    const pieces = `${figure(Number(alive))} ${alive === 1 ? "piece" : "pieces"}`;
    // A scene written from scratch need not count its pieces.
    readout.textContent = `${Number(fps)} fps${alive || state?.scene ? ` · ${pieces}` : ""}`;
  });
}
