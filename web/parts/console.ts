/** The tab that opens the console. Until it is pressed, nothing else is fetched. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import type { Panel } from "./console/panel.ts";

export function mount(view: View): void {
  const tab = make("button", { type: "button", class: "paper-tab console-tab" }, "Python console");
  tab.ariaExpanded = "false";
  view.style(".console-tab{display:block;margin:0 14px 6px;border-top:2px solid}");
  view.below.append(tab);
  let loading: Promise<Panel> | undefined;

  async function show(open: boolean): Promise<Panel | undefined> {
    tab.ariaExpanded = String(open);
    loading ??= import("./console/panel.ts").then(({ Panel }) => {
      view.signal.throwIfAborted();
      return new Panel(view, () => show(true));
    });
    try {
      const panel = await loading;
      panel.element.hidden = tab.ariaExpanded !== "true";
      return panel;
    } catch (error) {
      loading = undefined;
      tab.ariaExpanded = "false";
      view.report(error);
    }
  }

  tab.addEventListener("click", async ({ pointerType }) => {
    const panel = await show(tab.ariaExpanded !== "true");
    // On a phone, the keyboard and the scrolling would push the stage out of sight.
    if (pointerType === "touch") return;
    panel?.focus();
    panel?.element.scrollIntoView({ block: "nearest", behavior: "instant" });
  });
  view.on("offer-script", async (source) => (await show(true))?.offer(String(source)));
  view.on("edit-script", async (source) => (await show(true))?.edit(String(source)));
}
