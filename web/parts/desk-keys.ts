/** The desk's keyboard: a tab stop that moves toys, and shortcuts for the shelf's buttons. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";

const TOY_KEYS = /^(Arrow(Left|Right|Up|Down)|Enter| |Delete|Backspace|Escape)$/;
const HELP = "Arrows choose · Space hops · Enter picks up · Shift + arrow flings · Delete removes";

export function watchKeys(
  view: View,
  desk: HTMLElement,
  shelf: HTMLElement,
  say: (text: string) => void,
): void {
  const { signal } = view;
  const toys = make(
    "div",
    {
      class: "desk-toys",
      tabindex: "0",
      role: "application",
      "aria-label": "Paper toys",
      "aria-describedby": "desk-help",
    },
    make("p", { class: "desk-hint", id: "desk-help" }, HELP),
  );
  desk.append(toys);

  const press = (key: string, shift = false) =>
    view.request("desk.key", { key, shift }).then((told) => say(String(told)), view.report);
  toys.addEventListener("focus", () => press("Tab"));
  toys.addEventListener("blur", () => signal.aborted || press("Escape"));
  toys.addEventListener("keydown", (event) => {
    if (!TOY_KEYS.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    view.pause(false);
    press(event.key, event.shiftKey);
  });

  // A press gives the desk the shortcuts, but leaves arrows and Space to scroll the page.
  desk.tabIndex = -1;
  const focus = () => desk.focus({ preventScroll: true });
  view.surface.addEventListener("pointerdown", focus, { capture: true, signal });
  // Otherwise the press would hand the focus straight back to the page.
  view.surface.addEventListener("mousedown", (event) => event.preventDefault(), { signal });

  const shortcut = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.defaultPrevented || typing(event) || !onScreen(view.surface)) return;
    if (event.key === "Escape" && event.composedPath()[0] === desk) press(event.key);
    if (view.get("shortcuts") === false) return;
    const key = event.key.toUpperCase();
    const buttons = [...shelf.querySelectorAll("button")];
    const button = buttons.find((each) => each.dataset.key === key);
    if (!button) return;
    event.preventDefault();
    button.click();
  };
  view.element.addEventListener("keydown", shortcut, { signal });
}

function typing(event: Event): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  const field = "input:not([type=range], [type=checkbox]), textarea, select";
  return target.isContentEditable || target.matches(field);
}

function onScreen(box: HTMLElement): boolean {
  const { left, top, right, bottom } = box.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}
