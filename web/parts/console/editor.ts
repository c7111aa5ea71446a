/** What the prompt and the script pane share: Python editing, colours and completion. */

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { make } from "../../element/dom.ts";
import type { View } from "../../element/view.ts";
import { textOf } from "../untrusted.ts";
import { listOf } from "./python.ts";

const colours = tagHighlighter([
  { tag: tags.keyword, class: "py-keyword" },
  { tag: [tags.string, tags.escape], class: "py-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "py-number" },
  { tag: tags.comment, class: "py-comment" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "py-call" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.className, tags.meta],
    class: "py-name",
  },
]);

/** Source as coloured text nodes. */
export function highlighted(source: string): (Node | string)[] {
  const nodes: (Node | string)[] = [];
  highlightCode(
    source,
    pythonLanguage.parser.parse(source),
    colours,
    (text, name) => nodes.push(name ? make("span", { class: name }, text) : text),
    () => nodes.push("\n"),
  );
  return nodes;
}

/** Names that the running Python knows. Only a plain name is ever put into the text. */
function liveNames(view: View): CompletionSource {
  return async (context) => {
    const typed = context.matchBefore(/(?<![\w.)\]])[A-Za-z_][\w.]*/);
    const inside = syntaxTree(context.state).resolveInner(context.pos, -1).name;
    if (!typed || /String|Comment/.test(inside)) return null;
    const found = await view.request("console.complete", { text: typed.text }).catch(() => []);
    const options = listOf(found, 300).map(
      ({ name, detail, doc }): Completion => ({
        label: textOf(name, 100),
        detail: textOf(detail, 60),
        info: textOf(doc, 300) || undefined,
      }),
    );
    return {
      from: typed.from + typed.text.lastIndexOf(".") + 1,
      options: options.filter(({ label }) => /^\w+$/.test(label)),
      validFor: /^[A-Za-z]\w*$/,
    };
  };
}

function beforeCursor({ state }: EditorView): string {
  const { head } = state.selection.main;
  return state.sliceDoc(state.doc.lineAt(head).from, head);
}

/** Completes a name or indents a line. Anywhere else, Tab moves on as it does in a form. */
const tab: Command = (editor) => {
  const { state } = editor;
  if (completionStatus(state) === "active") {
    if (!selectedCompletion(state)) moveCompletionSelection(true)(editor);
    acceptCompletion(editor);
    return true;
  }
  if (!state.selection.main.empty) return indentMore(editor);
  if (/(?<!\w)[A-Za-z_][\w.]*$/.test(beforeCursor(editor))) return startCompletion(editor);
  // At the very start, which is where tabbing in lands, Tab must lead out again.
  return state.selection.main.head > 0 && !beforeCursor(editor).trim() && indentMore(editor);
};

const shiftTab: Command = (editor) => /^\s/.test(beforeCursor(editor)) && indentLess(editor);

export function editing(view: View, label: string): Extension {
  return [
    pythonLanguage,
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    history(),
    EditorView.lineWrapping, // so that no part of a link's script can hide off to the right
    syntaxHighlighting(colours),
    // Nothing is chosen until an arrow is pressed, so Enter never runs a word that was not typed.
    autocompletion({
      override: [liveNames(view), localCompletionSource],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    keymap.of([{ key: "Tab", run: tab, shift: shiftTab }, ...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-describedby": "console-keys",
      tabindex: "0",
    }),
  ];
}
