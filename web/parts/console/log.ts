/** What was typed and what Python answered. It holds a bounded amount of text. */

import { make } from "../../element/dom.ts";
import { textOf } from "../untrusted.ts";
import { highlighted } from "./editor.ts";

const STREAMS = ["out", "err", "value", "note"];
const MOST_ENTRIES = 400;
const MOST_TEXT = 60_000;
const LONGEST_WRITE = 20_000;
/** Printing extends the last entry up to this length, so that old text leaves in small parts. */
const FULL_ENTRY = 4_000;

export class Log {
  readonly element = make("div", {
    class: "console-log",
    role: "log",
    "aria-label": "Python output",
    tabindex: "0",
  });
  #following = true;
  #scroll = 0;
  #size = 0;

  constructor() {
    const { element } = this;
    element.addEventListener("scroll", () => {
      if (this.#scroll) return;
      this.#following = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    });
  }

  /** Add the worker's `[stream, text]` pairs. */
  receive(data: unknown): void {
    for (const pair of Array.isArray(data) ? data.slice(-MOST_ENTRIES) : []) {
      const { 0: stream, 1: text } = Object(pair);
      if (STREAMS.includes(stream)) this.write(stream, textOf(text, LONGEST_WRITE));
    }
  }

  write(stream: string, text: string): void {
    if (!text) return;
    const last = this.element.lastElementChild;
    const sofar = last?.className === stream ? (last.textContent ?? "") : "";
    const printed = stream === "out" || stream === "err";
    if (last && printed && sofar && sofar.length < FULL_ENTRY) {
      last.textContent = sofar + text;
      this.#grew(text.length);
    } else {
      this.#add(make("div", { class: stream }, text));
    }
  }

  echo(source: string): void {
    this.#following = true;
    this.#add(make("div", { class: "typed" }, ...highlighted(source.slice(0, LONGEST_WRITE))));
  }

  /** Show the line that matches a control. Dragging one slider rewrites one line. */
  match(name: string, source: string): void {
    const last = this.element.lastElementChild;
    if (last?.getAttribute("data-control") === name) this.#remove(last);
    this.#following = true;
    this.#add(
      make("div", { class: "typed matched", "data-control": name }, ...highlighted(source)),
    );
  }

  /** Ask for a line of text. Resolves with null if `signal` aborts first. */
  ask(question: string, signal: AbortSignal): Promise<string | null> {
    const field = make("input", {
      autocomplete: "off",
      autocapitalize: "off",
      enterkeyhint: "send",
    });
    field.setAttribute("aria-label", question.trim() || "Your answer");
    const row = make("label", { class: "asked" }, make("span", {}, question), field);
    const before = (this.element.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
    this.#following = true;
    this.element.append(row);
    this.#grew(question.length);
    field.focus();
    return new Promise((resolve) => {
      const finish = (answer: string | null) => {
        signal.removeEventListener("abort", cancel);
        if (field.matches(":focus")) before?.focus();
        if (row.parentNode) this.#remove(row);
        this.write("out", `${question}${answer ?? ""}\n`);
        resolve(answer);
      };
      const cancel = () => finish(null);
      signal.addEventListener("abort", cancel);
      field.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        finish(field.value);
      });
    });
  }

  clear(): void {
    for (const entry of this.element.querySelectorAll(":scope > div")) this.#remove(entry);
  }

  #add(entry: HTMLElement): void {
    this.element.append(entry);
    this.#grew(entry.textContent.length);
  }

  #remove(entry: Element): void {
    this.#size -= entry.textContent.length;
    entry.remove();
  }

  #grew(characters: number): void {
    const { element } = this;
    this.#size += characters;
    while (this.#size > MOST_TEXT || element.childElementCount > MOST_ENTRIES) {
      const oldest = element.querySelector(":scope > div") ?? element.firstElementChild;
      if (!oldest) break;
      this.#remove(oldest);
    }
    // Scrolling lays the text out, so a flood of writes must share one.
    this.#scroll ||= requestAnimationFrame(() => {
      if (this.#following) element.scrollTop = element.scrollHeight;
      this.#scroll = 0;
    });
  }
}
