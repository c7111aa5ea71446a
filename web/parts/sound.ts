/** The paper tab that turns sound on. Every tab on a page shows and changes the same switch. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import { createSpeaker } from "../page/audio.js";
import css from "./sound.css";

const speaker = createSpeaker();
/** For each tab, what brings it up to date. */
const tabs = new Set<() => void>();
let on = false;

function toggle(): void {
  if (on) speaker.disable();
  else speaker.enable();
  on = !on;
  for (const refresh of tabs) refresh();
}

export function mount(view: View): void {
  view.style(css);
  const tab = make(
    "button",
    { type: "button", class: "paper-button paper-tab sound-tab" },
    make("span", { class: "cone" }),
    make("span", { class: "waves" }),
    make("span", { class: "sound-label" }, "Sound"),
  );
  view.over.append(tab);

  // A request would start a widget that is still waiting to be scrolled to.
  let ready = false;
  const tell = (op: string, args = {}) => {
    if (ready) view.request(op, args).catch((error) => view.report(error));
  };
  const refresh = () => {
    tab.ariaPressed = String(on);
    tab.title = on ? "Turn sound off" : "Turn sound on";
    tell("listen", { on });
  };
  refresh();
  tabs.add(refresh);
  view.on("phase", (phase) => {
    ready = phase === "ready";
    if (on) refresh();
  });
  view.on("sounds", (graphs) => speaker.play(graphs));

  tab.addEventListener("click", () => {
    try {
      toggle();
    } catch (error) {
      view.report(error);
    }
    if (on) tell("sound.greet");
  });
  view.signal.addEventListener("abort", () => {
    tabs.delete(refresh);
    if (on && view.element.isConnected) tell("listen", { on: false });
    // With no tab left, nobody could turn it off.
    if (on && !tabs.size) toggle();
  });
}
