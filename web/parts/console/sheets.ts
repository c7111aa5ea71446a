/** The script pane. The draft, each link's script and each example are separate sheets. */

import { EditorState, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { button, make } from "../../element/dom.ts";
import type { View } from "../../element/view.ts";
import { textOf } from "../untrusted.ts";
import { editing } from "./editor.ts";
import { bringsForeign, expose, listOf } from "./python.ts";
import type { Code, Sheet, Store } from "./store.ts";

const DRAFT = "draft";
const LINK = "link";
const EXAMPLE = "example:";

const isLink = (name: string) => name.startsWith(LINK);
const titleOf = (text: string) => text.trim().split("\n", 1)[0].replace(/^#\s*/, "").slice(0, 60);

const HINT = `# Write Python here and press Run,
# or pick an example from the menu above.`;

const NOTICES = {
  link: "This script came from a link or a preset file, and has not been checked. Read it first. \
It runs only when you press Run, in a sandbox with no access to this site.",
  foreign: "Part of this script may have come from a link, so it runs in a sandbox.",
  unsaved: "This browser is not storing your script. Copy it before you leave.",
};

/** Marks the line that failed, until the next edit or run. */
const blame = StateEffect.define<number | undefined>();
const blamed = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((one) => one.is(blame));
    if (!effect) return docChanged ? Decoration.none : marks;
    const line = effect.value ?? 0;
    if (!(line >= 1 && line <= newDoc.lines)) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "blamed" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Sheets {
  readonly element = make("div", { class: "console-script" });
  readonly menu = make("select", { class: "paper-button", "aria-label": "Script or example" });
  readonly #editor: EditorView;
  readonly #fresh: (text: string) => EditorState;
  readonly #notice = make("p", { role: "status" });
  readonly #discard = button("", "console-discard", () => this.#discardSheet());
  readonly #banner = make("div", { class: "console-notice" }, this.#notice, this.#discard);
  readonly #examples = new Map<string, Sheet & { title: string }>();
  /** The sheets that have been showing, each with its own undo history and cursor. */
  readonly #states = new Map<string, { state: EditorState; sheet: Sheet }>();
  #name = DRAFT;
  #sheet: Sheet = { text: "", foreign: false };

  constructor(
    view: View,
    private readonly store: Store,
    private readonly execute: (code: Code) => Promise<number | undefined>,
  ) {
    const run = () => {
      void this.run();
      return true;
    };
    const extensions = [
      Prec.high(keymap.of(["Mod-Enter", "Ctrl-Enter"].map((key) => ({ key, run })))),
      editing(view, "Python script"),
      lineNumbers(),
      placeholder(HINT),
      blamed,
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged) return;
        this.#sheet.text = state.doc.toString();
        this.#sheet.foreign ||= transactions.some((edit) => bringsForeign(edit, view));
        this.#save();
      }),
    ];
    this.#fresh = (doc) => EditorState.create({ doc, extensions });
    this.#editor = new EditorView({ root: view.below.getRootNode() as ShadowRoot });
    view.signal.addEventListener("abort", () => this.#editor.destroy());
    this.element.append(this.#banner, this.#editor.dom);

    this.menu.addEventListener("change", () => {
      this.#show(this.menu.value);
      if (this.#name.startsWith(EXAMPLE) && !this.#sheet.foreign) run();
    });
    const { open, sheets } = store.saved;
    if (Object.keys(sheets).some(isLink)) expose(); // the clipboard outlives a reload
    this.#show(Object.hasOwn(sheets, open) ? open : DRAFT);
  }

  get text(): string {
    return this.#sheet.text;
  }

  set text(insert: string) {
    this.#editor.dispatch({ changes: { from: 0, to: this.#editor.state.doc.length, insert } });
  }

  async run(): Promise<void> {
    const sheet = this.#sheet;
    const { text } = sheet;
    this.#editor.dispatch({ effects: blame.of(undefined) });
    const line = await this.execute(sheet);
    if (!line || this.#sheet !== sheet || sheet.text !== text) return;
    const { doc } = this.#editor.state;
    const at = doc.line(Math.max(1, Math.min(line, doc.lines))).from;
    this.#editor.dispatch({ effects: [blame.of(line), EditorView.scrollIntoView(at)] });
  }

  /** Show a link's script. Those of earlier links stay if they were edited, as do edits to this one. */
  offer(source: string): void {
    const original = source.replace(/\r\n?/g, "\n");
    const { sheets } = this.store.saved;
    const known = Object.keys(sheets).find(
      (one) => isLink(one) && sheets[one].original === original,
    );
    // Not a count, which another tab could reach too.
    const name = known ?? `${LINK}:${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
    if (!known) this.store.keep(name, { text: original, foreign: true, original });
    this.store.drop((one, sheet) => isLink(one) && one !== name && sheet.text === sheet.original);
    for (const one of this.#states.keys()) {
      if (isLink(one) && !(one in sheets)) this.#states.delete(one);
    }
    this.#show(name);
  }

  /** Show some code as one more example, named by its first line. */
  edit(text: string, foreign: boolean): void {
    const title = titleOf(text);
    const name = EXAMPLE + title;
    if (this.#examples.get(name)?.original !== text) this.#states.delete(name);
    this.#examples.set(name, { title, text, original: text, foreign });
    this.#show(name);
    this.#editor.focus();
  }

  /** `foreign` says that the worker which listed them may have run a link's code. */
  setExamples(data: unknown, foreign: boolean): void {
    for (const { name, title, source } of listOf(data, 100)) {
      const text = textOf(source, 100_000);
      const example = { title: textOf(title, 60), text, original: text, foreign };
      this.#examples.set(EXAMPLE + textOf(name, 60), example);
    }
    this.#describe();
  }

  #show(name: string): void {
    if (this.#states.has(this.#name)) {
      this.#states.set(this.#name, { state: this.#editor.state, sheet: this.#sheet });
    }
    const known = this.store.saved.sheets[name] ?? this.#examples.get(name);
    const { text = "", foreign = false, original } = known ?? {};
    const shown = this.#states.get(name) ?? {
      state: this.#fresh(text),
      sheet: { text, foreign: foreign || isLink(name), original },
    };
    this.#states.set(name, shown);
    [this.#name, this.#sheet] = [name, shown.sheet];
    this.#editor.setState(shown.state);
    if (shown.sheet.foreign) expose();
    this.store.show(name);
    this.#describe();
  }

  #save(): void {
    const { text, original } = this.#sheet;
    const worthKeeping = isLink(this.#name) || text !== (original ?? "");
    this.store.keep(this.#name, worthKeeping ? { ...this.#sheet } : undefined);
    this.#describe();
  }

  #discardSheet(): void {
    const name = this.#name;
    if (isLink(name)) {
      this.store.keep(name, undefined);
      this.#states.delete(name);
      this.#show(DRAFT);
    } else {
      this.text = this.#sheet.original ?? ""; // an edit, so it can be undone
    }
    this.menu.focus();
  }

  /** Bring the menu and the notice up to date. */
  #describe(): void {
    const { sheets } = this.store.saved;
    const examples = make("optgroup", { label: "Examples" });
    for (const name of new Set([...this.#examples.keys(), ...Object.keys(sheets)])) {
      if (!name.startsWith(EXAMPLE)) continue;
      const title = this.#examples.get(name)?.title ?? name.slice(EXAMPLE.length);
      examples.append(new Option(name in sheets ? `${title} (edited)` : title, name));
    }
    const links = Object.keys(sheets).filter(isLink);
    const label = (name: string) =>
      links.length > 1 ? `From a link: ${titleOf(sheets[name].text).slice(0, 24)}` : "From a link";
    const linked = links.map((name) => new Option(label(name), name));
    const options = [new Option("My script", DRAFT), ...linked, examples];
    if (options.map((one) => one.outerHTML).join("") !== this.menu.innerHTML) {
      this.menu.replaceChildren(...options);
    }
    this.menu.value = this.#name;

    const { text, foreign, original } = this.#sheet;
    const edited = original !== undefined && text !== original;
    const unsaved = !this.store.lasting && text !== (original ?? "");
    const notices = [
      isLink(this.#name) ? NOTICES.link : foreign && NOTICES.foreign,
      unsaved && NOTICES.unsaved,
    ];
    const notice = notices.filter(Boolean).join(" ");
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
    this.#discard.textContent = isLink(this.#name) ? "Discard" : "Restore the example";
    this.#discard.hidden = !isLink(this.#name) && !edited;
    this.#banner.classList.toggle("noted", notice !== "");
  }
}
