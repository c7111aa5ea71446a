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

  tab.addEventListener("click", async () => (await show(tab.ariaExpanded !== "true"))?.focus());
  view.on("offer-script", async (source) => (await show(true))?.offer(String(source)));
  view.on("edit-script", async (source) => (await show(true))?.edit(String(source)));
}
