/** Lets a part follow one of the element's on-or-off attributes. */

import { switchedOn } from "../element/parts.ts";
import type { View } from "../element/view.ts";

/** Call `listener` now and at each change, for as long as the part lasts. */
export function watchSwitch(view: View, name: string, listener: (on: boolean) => void): void {
  const tell = () => listener(switchedOn(view.element, name));
  const observer = new MutationObserver(tell);
  observer.observe(view.element, { attributeFilter: [name] });
  view.signal.addEventListener("abort", () => observer.disconnect());
  tell();
}
