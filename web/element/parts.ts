/** The DOM around the canvas. Each part is fetched only by a widget that needs it. */

import type { View } from "./view.ts";

/** In the order that they stack and take focus. */
export const PARTS = {
  confetti: () => import("../parts/confetti.ts"),
  word: () => import("../parts/word.ts"),
  desk: () => import("../parts/desk.ts"),
  fortune: () => import("../parts/fortune.ts"),
  sound: () => import("../parts/sound.ts"),
  controls: () => import("../parts/controls.ts"),
  console: () => import("../parts/console.ts"),
  script: () => import("../parts/script.ts"),
  record: () => import("../parts/record.ts"),
} satisfies Record<string, () => Promise<{ mount(view: View): unknown }>>;

export type PartName = keyof typeof PARTS;

/** Whether a switch such as `controls` is on. Frameworks write `controls="false"` for off. */
export function switchedOn(element: HTMLElement, name: string): boolean {
  return !/^\s*(false|off|no|0)\s*$/i.test(element.getAttribute(name) ?? "off");
}

export function wantedParts(element: HTMLElement, scene: string): string[] {
  const controls = switchedOn(element, "controls");
  const noisy = controls || scene === "desk" || scene === "fortune";
  const wanted = {
    [scene]: OFFCUT_NAMES.scenes.includes(scene),
    sound: element.hasAttribute("sound") ? switchedOn(element, "sound") : noisy,
    controls,
    console: switchedOn(element, "console"),
    script: element.querySelector(':scope > script[type="text/python" i]'),
  };
  return Object.entries(wanted).flatMap(([name, on]) => (on ? [name] : []));
}
