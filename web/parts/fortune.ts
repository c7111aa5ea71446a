/** The fortune teller's button, and its slip: real text, which screen readers announce. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import { loadFont } from "../loader/fonts.ts";
import css from "./fortune.css";

/** Characters, past which a slip takes smaller type. */
const LONG = 100;

export function mount(view: View): void {
  view.style(css);
  loadFont("Nunito").catch(() => {}); // the system's font will do
  // The live region is always there, because one that arrives with its text is not announced.
  const holder = make("div", { class: "slip-holder", role: "status" });
  const button = make("button", { type: "button", class: "paper-button" }, "Tell my fortune");
  view.over.append(make("div", { class: "fortune" }, holder, button));

  button.addEventListener("click", () => {
    view.pause(false);
    view.call("ask").catch((error) => view.report(error));
  });

  view.on("status", ({ slip, told }) => {
    if (typeof slip !== "string") return holder.replaceChildren();
    // A new element each time starts its entrance again, and announces a repeated fortune.
    const paper = make("p", { class: "slip", part: "slip", dir: "auto" }, slip);
    paper.classList.toggle("other-way", Number(told) % 2 === 0);
    paper.classList.toggle("long", slip.length > LONG);
    holder.replaceChildren(paper);
  });
}
