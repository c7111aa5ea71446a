/** An invitation on the empty confetti stage, which is also how a keyboard throws. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import css from "./confetti.css";

export function mount(view: View): void {
  view.style(css);
  const button = make("button", {
    type: "button",
    class: "paper-button confetti-launch",
    part: "launch",
    hidden: "",
  });
  view.over.append(button);
  let [mode, raining, ready] = ["none", false, false];

  function refresh(): void {
    const shower = raining ? "Stop the rain" : "Make it rain";
    const labels: Record<string, string> = { cannon: "Fire the cannons", rain: shower };
    button.textContent = labels[mode] ?? "Throw confetti";
    button.hidden = !ready || mode === "none";
    view.surface.classList.toggle("confetti-live", !button.hidden);
  }

  view.on("phase", (phase) => {
    ready = phase === "ready";
    refresh();
  });
  view.on("state", ({ values }) => {
    mode = String(values.mode);
    refresh();
  });
  view.on("status", (status) => {
    raining = status.raining === true;
    // Once there has been confetti, it has made its point.
    if (status.busy) button.classList.add("tucked");
    refresh();
  });
  button.addEventListener("click", () => {
    view.call(mode === "rain" && raining ? "stop_rain" : mode).catch(view.report);
  });
  view.signal.addEventListener("abort", () => view.surface.classList.remove("confetti-live"));
}
