/** The Share sheet: the scene as a link, an embed snippet or a Python script. */

import { make } from "../../element/dom.ts";
import type { Data, View } from "../../element/view.ts";
import { worker } from "../../loader/assets.js";
import { markupScripts, sourceOf } from "../markup.ts";
import { textOf } from "../untrusted.ts";
import { widgetName } from "./open.ts";
import { chosen, panel, tabs, tick } from "./panel.ts";
import { button, download, sentence } from "./slip.ts";

const FORMS: Record<string, { label: string; about: string }> = {
  link: { label: "Link", about: "Opens this scene as it is now. A script waits for a click." },
  snippet: { label: "Embed", about: "Paste this into any web page. A script runs as it loads." },
  python: { label: "Python", about: "Runs in this console, and wherever Offcut is installed." },
};
const FRAGMENT = /^#offcut-v[\w.-]+$/;
const STRANGER = " Code from a link has run here and could have changed this, so read it first.";
const LEFT_OUT = " It has the script pane's text, and not the page's own script.";

/** A file of the built site, which holds assets/. */
const siteFile = (name: string) => new URL(`../${name}`, worker.url).href;

/**
 * The scene in one of its forms, with a name for its file. Rejects with the reason.
 * `script` is the pane's text, for which the markup stands in if it is blank; null leaves out both.
 */
export async function written(view: View, form: string, script: string | null) {
  const scripts = script?.trim() === "" ? markupScripts(view.element) : [];
  const markup = await Promise.all(scripts.map(sourceOf));
  // A link opens index.html, where the name of another page's widget would mean nothing.
  const onIndex = ["", "index.html"].map(siteFile).includes(location.origin + location.pathname);
  const widget = onIndex ? widgetName(view.element) : "";
  const urls = { module_url: siteFile("offcut.js"), page_url: document.baseURI };
  const args = { form, script: script ?? "", markup, widget, ...urls };
  const answer: Data = Object(await view.request("share.write", args));
  if (answer.problem) throw new Error(textOf(answer.problem));
  const text = textOf(answer.text, Number.POSITIVE_INFINITY);
  if (form === "link" && !FRAGMENT.test(text)) throw new Error("Python gave no proper link");
  const scene = OFFCUT_NAMES.scenes.find((name) => name === answer.scene) ?? "scene";
  return { text: form === "link" ? siteFile("index.html") + text : text, stem: `offcut-${scene}` };
}

/** Returns the function that opens the sheet. */
export function sharePanel(view: View, script: () => string): () => void {
  const labels = Object.entries(FORMS).map(([form, { label }]): [string, string] => [form, label]);
  const forms = tabs("share-form", "Share as", labels);
  const about = make("p");
  const output = make("textarea", { readonly: "", rows: "7", "aria-label": "Text to copy" });
  const withScript = tick("Include the script");
  const status = make("p", { class: "share-status", role: "status" });
  const copy = button("Copy", copyOut, "sun");
  const save = button("Download", saveOut);
  const actions = make("div", { class: "share-actions" }, copy, save, withScript.label);
  const dialog = panel(view, "Share", forms, about, output, actions, status);
  const hasMarkup = () => markupScripts(view.element).length > 0;
  let [turn, fileName] = [0, ""];

  async function refresh(): Promise<void> {
    const [mine, form] = [++turn, chosen(forms)];
    about.textContent = FORMS[form].about + (view.sandboxed && form !== "link" ? STRANGER : "");
    if (withScript.box.checked && script().trim() && hasMarkup()) about.append(LEFT_OUT);
    output.dataset.form = form;
    output.value = "";
    status.textContent = "";
    copy.disabled = save.disabled = true;
    save.hidden = form !== "python";
    try {
      const { text, stem } = await written(view, form, withScript.box.checked ? script() : null);
      if (mine !== turn) return;
      output.value = text;
      fileName = `${stem}.py`;
      copy.disabled = save.disabled = false;
    } catch (error) {
      if (mine === turn) status.textContent = `Not shared: ${sentence(error)}`;
    }
  }

  async function copyOut(): Promise<void> {
    try {
      await navigator.clipboard.writeText(output.value);
      status.textContent = "Copied.";
    } catch {
      // Plain HTTP and some iframes have no clipboard.
      output.focus();
      output.select();
      status.textContent = "The text is selected: copy it from there.";
    }
  }

  function saveOut(): void {
    download(new Blob([output.value], { type: "text/x-python" }), fileName);
  }

  forms.onchange = withScript.box.onchange = refresh;
  return () => {
    withScript.label.hidden = !script().trim() && !hasMarkup();
    dialog.showModal();
    forms.querySelector<HTMLElement>(":checked")?.focus();
    void refresh();
  };
}
