/** Small DOM helpers for the element and its parts. */

/** Make an element. Children that are strings become text, never markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A paper button. `name` is a class of its own. */
export function button(
  label: string,
  name: string,
  onclick: (event: PointerEvent) => unknown,
): HTMLButtonElement {
  const made = make("button", { type: "button", class: `paper-button ${name}` }, label);
  return Object.assign(made, { onclick });
}

const sheets = new Map<string, CSSStyleSheet>();

/** One sheet for each text, shared by all widgets. A strict CSP allows constructed sheets. */
export function sheet(css: string): CSSStyleSheet {
  let found = sheets.get(css);
  if (!found) {
    found = new CSSStyleSheet();
    found.replaceSync(css);
    sheets.set(css, found);
  }
  return found;
}
