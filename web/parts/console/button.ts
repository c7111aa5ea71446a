import { make } from "../../element/dom.ts";

export function button(label: string, name: string, press: () => unknown): HTMLButtonElement {
  const made = make("button", { type: "button", class: `paper-button ${name}` }, label);
  made.addEventListener("click", press);
  return made;
}
