/** The desk's buttons. The toys on them are the real ones, from paths that Python sends. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import { watchSwitch } from "./switches.ts";

/** From `Figure.plain`. */
interface Art {
  box: number[];
  ink: string;
  strokes: { path: string; fill: string | null; width: number; strength: number }[];
}

const icon = (...strokes: [path: string, fill: string | null][]): Art => ({
  box: [0, 0, 24, 24],
  ink: "var(--ink)",
  strokes: strokes.map(([path, fill]) => ({ path, fill, width: 1.1, strength: 1 })),
});
const POPPER = icon(
  ["M2 22 7 8l9 9z", "var(--sun)"],
  ["M4.9 13.9 6 10.8l7.2 7.2-3.1 1.1z", "var(--coral)"],
  ["m10 3 3-1.5 1.5 3-3 1.5z", "var(--teal)"],
  ["m17.5 4.5 4-1.5 1 3-4 1.5z", "var(--coral)"],
  ["m19 12 3.5 1-1 3.2-3.5-1z", "var(--sky)"],
  ["m12.5 11.5 3-3", null],
);
const BROOM = icon(
  ["m20.5 1.5 2 2-8 8.5-2.5-2.5z", "var(--coral)"],
  ["m9 10 5 5-3.5 7.5-9-9z", "var(--sun)"],
  ["m10.5 7.5 6 6-2 2-6-6z", "var(--teal)"],
  ["m4.5 16.5 3-2.3m0 5.3 2.3-3", null],
);
const PAUSE = icon(["M6.5 5h3.5v14H6.5zM14 5h3.5v14H14z", "var(--ink)"]);
const PLAY = icon(["m7.5 5 11 7-11 7z", "var(--ink)"]);

export function makeShelf(view: View, say: (text: string) => void): HTMLElement {
  const button = (art: Art, label: string, key: string, act: () => Promise<string>) => {
    const made = make("button", { type: "button", "aria-label": label }, picture(art));
    made.title = label;
    if (key) {
      made.dataset.key = key;
      made.append(make("kbd", { "aria-hidden": "true" }, key));
    }
    made.addEventListener("click", () => {
      view.pause(false);
      made.dataset.sprung = made.dataset.sprung === "a" ? "b" : "a";
      act().then(say, view.report);
    });
    return made;
  };
  const toys = make("div", { class: "desk-kinds" });
  const tools = make(
    "div",
    { class: "desk-tools" },
    button(POPPER, "Throw confetti", "C", () => view.call("burst").then(() => "Confetti!")),
    button(BROOM, "Tidy the desk", "T", () => view.call("tidy").then(() => "The desk is clear.")),
  );
  const shelf = make("div", { class: "desk-shelf" }, toys, tools);

  const advertise = () => {
    const on = view.get("shortcuts") !== false;
    for (const each of shelf.querySelectorAll<HTMLElement>("[data-key]")) {
      if (on) each.setAttribute("aria-keyshortcuts", each.dataset.key ?? "");
      else each.removeAttribute("aria-keyshortcuts");
    }
  };
  const stock = async () => {
    const samples = await view.request<(Art & { kind: string })[]>("desk.samples");
    const buttons = samples.map((art, index) => {
      const add = () => view.call("add", art.kind).then(() => `Added a ${art.kind}.`);
      return button(art, `Add a ${art.kind}`, index < 9 ? `${index + 1}` : "", add);
    });
    toys.replaceChildren(...buttons);
    advertise();
  };
  let stocked: unknown;
  view.on("state", advertise);
  view.on("status", ({ samples }) => {
    if (samples && samples !== stocked) stock().catch(view.report);
    stocked = samples;
  });
  return shelf;
}

/** Toys move by themselves, so a desk without `controls` needs a pause of its own. */
export function makePause(view: View): HTMLElement {
  const button = make("button", { type: "button", class: "paper-button desk-pause" });
  let paused = false;
  const show = (now: boolean) => {
    paused = now;
    button.title = button.ariaLabel = paused ? "Play the desk" : "Pause the desk";
    button.replaceChildren(picture(paused ? PLAY : PAUSE));
  };
  watchSwitch(view, "controls", (on) => {
    button.hidden = on;
  });
  button.addEventListener("click", () => view.pause(!paused));
  show(false);
  view.on("paused", show);
  return button;
}

function picture({ box, ink, strokes }: Art): SVGElement {
  const svg = shape("svg", { viewBox: box.join(" "), "aria-hidden": "true", stroke: flat(ink) });
  for (const { path, fill, width, strength } of strokes) {
    svg.append(
      shape("path", { d: path, fill: flat(fill), "stroke-width": width, opacity: strength }),
    );
  }
  return svg;
}

/** A stranger's script may have sent the colour, and a paint that is a url() would be fetched. */
function flat(color: string | null): string {
  return color && (/^var\(--\w+\)$/.test(color) || /^#[\da-f]+$/i.test(color)) ? color : "none";
}

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
