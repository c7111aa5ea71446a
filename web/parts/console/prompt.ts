/** The `>>>` prompt: Enter runs what is complete, and the arrows walk through the history. */

import { closeCompletion } from "@codemirror/autocomplete";
import { insertNewlineAndIndent } from "@codemirror/commands";
import { EditorState, Prec } from "@codemirror/state";
import { type Command, EditorView, keymap, placeholder } from "@codemirror/view";
import { button, make } from "../../element/dom.ts";
import type { View } from "../../element/view.ts";
import { editing } from "./editor.ts";
import { bringsForeign, expose } from "./python.ts";
import type { Code, Store } from "./store.ts";

const STRING_OR_COMMENT =
  /("""|''')(?:\\.|[^\\])*?(\1|$)|(["'])(?:\\.|[^\\\n])*?(?:\3|(?=\n)|$)|#[^\n]*/gs;

/**
 * Whether more lines must follow. Decided here and not by Python, which may be busy or loading
 * while the next line is being typed.
 */
function unfinished(source: string): boolean {
  let inString = false;
  const code = source.replace(STRING_OR_COMMENT, (match, long, closed) => {
    inString = Boolean(long && !closed);
    return match.startsWith("#") ? "#" : "0";
  });
  if (inString || code.split(/[([{]/).length > code.split(/[)\]}]/).length) return true;
  const lines = code.split("\n");
  const last = lines.at(-1) ?? "";
  if (!last.trim()) return false;
  const inBlock =
    lines.some((line) => /:\s*#?$/.test(line)) && last.search(/\S/) > code.search(/\S/);
  return inBlock || /^\s*@|[:\\]\s*#?$/.test(last);
}

export class Prompt {
  readonly element = make("div", { class: "console-prompt" });
  readonly #editor: EditorView;
  readonly #fresh: (text: string) => EditorState;
  #foreign = false;
  /** How many entries back the history is showing, and what was being typed before. */
  #back = 0;
  #typing: Code = { text: "", foreign: false };

  constructor(
    view: View,
    private readonly store: Store,
    private readonly submit: (code: Code) => void,
    clear: () => void,
  ) {
    const always = (act: () => void) => () => {
      act();
      return true;
    };
    const enter: Command = (editor) => {
      const { doc, selection } = editor.state;
      const inLastLine = doc.lineAt(selection.main.head).number === doc.lines;
      if (!inLastLine || unfinished(doc.toString())) return insertNewlineAndIndent(editor);
      this.#send();
      return true;
    };
    const keys = keymap.of([
      { key: "Enter", run: enter, shift: insertNewlineAndIndent },
      { key: "Mod-Enter", run: always(() => this.#send()) },
      { key: "Ctrl-Enter", run: always(() => this.#send()) },
      { key: "ArrowUp", run: () => this.#onLine(1) && this.#recall(1) },
      {
        key: "ArrowDown",
        run: () => this.#onLine(this.#editor.state.doc.lines) && this.#recall(-1),
      },
      { key: "Ctrl-l", run: always(clear) },
    ]);
    const extensions = [
      Prec.high(keys),
      editing(view, "Python prompt"),
      EditorView.contentAttributes.of({ enterkeyhint: "send" }),
      placeholder("help(scene)"),
      EditorView.updateListener.of(({ transactions }) => {
        this.#foreign ||= transactions.some((edit) => bringsForeign(edit, view));
      }),
    ];
    // A new state has no undo history, through which foreign text could come back unmarked.
    this.#fresh = (doc) =>
      EditorState.create({ doc, extensions, selection: { anchor: doc.length } });
    this.#editor = new EditorView({
      state: this.#fresh(""),
      root: view.below.getRootNode() as ShadowRoot,
    });
    view.signal.addEventListener("abort", () => this.#editor.destroy());

    // A phone has no arrow keys.
    const earlier = button("↑", "console-earlier", () => {
      this.#recall(1);
      this.focus();
    });
    earlier.setAttribute("aria-label", "Earlier command");
    this.element.append(make("span", { "aria-hidden": "true" }, ">>>"), this.#editor.dom, earlier);
  }

  focus(): void {
    this.#editor.focus();
  }

  get #code(): Code {
    return { text: this.#editor.state.doc.toString(), foreign: this.#foreign };
  }

  #show({ text, foreign }: Code): void {
    closeCompletion(this.#editor);
    this.#editor.setState(this.#fresh(text));
    this.#foreign = foreign;
    if (foreign) expose();
  }

  #send(): void {
    const code = { ...this.#code, text: this.#code.text.trimEnd() };
    this.#back = 0;
    this.#show({ text: "", foreign: false });
    if (!code.text) return;
    this.store.remember(code);
    this.submit(code);
  }

  /** An entry that was recalled and not edited is passed in one press, however long it is. */
  #onLine(number: number): boolean {
    const { doc, selection } = this.#editor.state;
    const recalled = this.#back && this.store.saved.history.at(-this.#back)?.text === `${doc}`;
    const { head } = selection.main;
    return doc.lineAt(head).number === number || Boolean(recalled && head === doc.length);
  }

  #recall(step: number): boolean {
    const { history } = this.store.saved;
    const back = this.#back + step;
    if (back < 0 || back > history.length) return false;
    if (!this.#back) this.#typing = this.#code;
    this.#back = back;
    this.#show((back && history.at(-back)) || this.#typing);
    return true;
  }
}
