/** The tab that opens the console. Until it is pressed, nothing else is fetched. */

import { button } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import type { Panel } from "./console/panel.ts";

export function mount(view: View): void {
  const tab = button("Python console", "console-tab", toggle);
  tab.ariaExpanded = "false";
  view.style(".console-tab{display:block;margin:0 14px 6px}");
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

  async function toggle({ pointerType }: PointerEvent): Promise<void> {
    const panel = await show(tab.ariaExpanded !== "true");
    // On a phone, the keyboard and the scrolling would push the stage out of sight.
    if (pointerType === "touch") return;
    panel?.focus();
    // The prompt comes last, for a widget too short to show the whole panel.
    for (const box of [panel?.element, panel?.element.querySelector(".console-prompt")]) {
      box?.scrollIntoView({ block: "nearest", behavior: "instant" });
    }
  }

  view.on("offer-script", async (source) => (await show(true))?.offer(String(source)));
  view.on("edit-script", async (source) => (await show(true))?.edit(String(source)));
}
