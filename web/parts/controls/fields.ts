/** One control for one parameter, chosen by the parameter's kind. */

import { make } from "../../element/dom.ts";
import type { Declared, View } from "../../element/view.ts";

export interface Field {
  box: HTMLElement;
  /** `chosen` says that the value was set on purpose, and so can be undone. */
  show(value: unknown, chosen: boolean): void;
}

interface Editor {
  input: HTMLElement;
  show(value: unknown): void;
  /** The value in words, beside the label. */
  caption?(value: unknown): string;
}

type Commit = (value: unknown) => void;

export function label(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** A number for reading. `toLocaleString` would do, but its first call stalls the page. */
export function figure(value: number): string {
  const [whole, ...fraction] = `${+value.toFixed(Math.abs(value) < 1 ? 3 : 1)}`.split(".");
  return [whole.replace(/\B(?=(\d{3})+$)/g, ","), ...fraction].join(".");
}

export function field(param: Declared, view: View): Field {
  const caption = make("span", { class: "value", "aria-hidden": "true" });
  const problem = make("span", { class: "problem", role: "alert" });
  let latest: unknown;
  let sending = 0;

  const show = (value: unknown) => {
    latest = value;
    caption.textContent = editor.caption?.(value) ?? "";
    // While the visitor is still moving a control, an older echo must not pull it back.
    if (sending) return;
    editor.show(value);
    problem.textContent = "";
  };
  const commit = async (value: unknown) => {
    sending++;
    try {
      await view.set({ [param.name]: value }).finally(() => sending--);
      view.tell("adjusted", { name: param.name, value });
      show(latest);
    } catch (error) {
      problem.textContent = (error as Error).message;
    }
  };
  const editor = (Object.hasOwn(EDITORS, param.kind) ? EDITORS[param.kind] : text)(param, commit);
  const heading = make("span", { class: "name" }, label(param.name), caption);
  // No place on a slider stands for "auto", or for a default that follows the stage.
  const title = `Reset ${param.name.replaceAll("_", " ")}`;
  const undo = make("button", { type: "button", class: "undo", title, "aria-label": title });
  const control = make("label", {}, heading, editor.input);
  undo.onclick = ({ detail: clicks }) => {
    if (!clicks) control.control?.focus(); // the button is about to go from under the keyboard
    void commit(undefined);
  };
  const attributes = { class: "field", title: param.doc, "data-name": param.name };
  return {
    box: make("div", attributes, control, undo, problem),
    show: (value, chosen) => {
      undo.hidden = !chosen;
      show(value);
    },
  };
}

function slider(param: Declared, commit: Commit): Editor {
  const [low, high] = param.slider ?? [0, 1];
  const fine = 10 ** Math.floor(Math.log10((high - low) / 100));
  const step = param.kind === "integer" ? 1 : fine;
  const input = make("input", { type: "range", min: `${low}`, max: `${high}`, step: `${step}` });
  const fill = () => {
    input.style.setProperty("--share", `${(input.valueAsNumber - low) / (high - low)}`);
  };
  const unit = param.unit.replace(/^1\//, "/");
  const caption = (value: unknown) =>
    typeof value === "number" ? `${figure(value)} ${unit}` : "auto";
  input.oninput = () => {
    input.classList.remove("auto");
    fill();
    commit(input.valueAsNumber);
  };
  return {
    input,
    caption,
    show: (value) => {
      input.value = String(value ?? (low + high) / 2);
      input.classList.toggle("auto", value === null);
      input.ariaValueText = caption(value);
      fill();
    },
  };
}

function tick(_: Declared, commit: Commit): Editor {
  const input = make("input", { type: "checkbox" });
  input.onchange = () => commit(input.checked);
  return { input, show: (value) => Object.assign(input, { checked: value === true }) };
}

function menu(param: Declared, commit: Commit): Editor {
  const input = make("select", {}, ...(param.choices ?? []).map((word) => new Option(word)));
  input.onchange = () => commit(input.value);
  return { input, show: (value) => Object.assign(input, { value }) };
}

/** Anything else is edited as the text that its attribute would hold. */
function text(param: Declared, commit: Commit): Editor {
  const lines = param.kind === "text";
  const input = lines ? make("textarea", { rows: "1" }) : make("input", { type: "text" });
  input.spellcheck = false;
  input.autocapitalize = "off";
  input.addEventListener(lines ? "input" : "change", () => commit(input.value));
  return {
    input,
    show: (value) => {
      const written = write(value);
      if (input.value !== written) input.value = written;
    },
  };
}

function write(value: unknown): string {
  if (typeof value === "string" || value === null) return value ?? "";
  const simple = (item: unknown) => typeof item !== "object" && /^[^,[\n]+$/.test(String(item));
  return Array.isArray(value) && value.every(simple) ? value.join(", ") : JSON.stringify(value);
}

/** Colours are text too, since any CSS colour will do, over a stripe that shows them. */
function colors(param: Declared, commit: Commit): Editor {
  const editor = text(param, commit);
  const stripe = make("span", { class: "stripe" });
  return {
    input: make("span", { class: "colors" }, editor.input, stripe),
    show: (value) => {
      editor.show(value);
      const chips = [value ?? []].flat().map((color) => {
        const chip = make("span");
        chip.style.backgroundColor = String(color);
        return chip;
      });
      stripe.replaceChildren(...chips);
    },
  };
}

const EDITORS: Record<string, (param: Declared, commit: Commit) => Editor> = {
  number: slider,
  integer: slider,
  flag: tick,
  choice: menu,
  color: colors,
  colors,
};
