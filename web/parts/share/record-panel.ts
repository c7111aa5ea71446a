/** The Record sheet. Python checks what is typed, and fills in what is left blank. */

import { make } from "../../element/dom.ts";
import type { Data, View } from "../../element/view.ts";
import { textOf } from "../untrusted.ts";
import { chosen, field, panel, tabs, tick } from "./panel.ts";
import { sentence, slip } from "./slip.ts";

const MOST_CHOICES = 12;
const SPELLINGS: Record<string, string> = {
  webm: "WebM",
  hd: "HD",
  "full-hd": "Full HD",
  "4k": "4K",
};

/** Resolves with the function that opens the sheet. */
export async function recordPanel(view: View): Promise<() => void> {
  const offered: Data = Object(await view.request("record.choices"));
  const named = (table: unknown) => Object.entries(Object(table)).slice(0, MOST_CHOICES);
  const labels = named(offered.formats).map(([, value]): [string, string] => {
    const format = textOf(value, 8);
    return [format, SPELLINGS[format] ?? format.toUpperCase()];
  });
  const formats = tabs("record-format", "Format", labels);
  const sizes = named(offered.sizes).map(([name, pair]) => {
    const title = SPELLINGS[name] ?? name.charAt(0).toUpperCase() + name.slice(1, 20);
    const [width, height] = [0, 1].map((side) => Number(Object(pair)[side]));
    return make("option", { value: name }, `${title}, ${width} × ${height}`);
  });
  const size = make(
    "select",
    { name: "size" },
    make("option", { value: "" }, "Like the stage"),
    ...sizes,
    make("option", { value: "other" }, "Another size…"),
  );
  const typed = (name: string, inputmode: string, placeholder: string) =>
    make("input", { name, inputmode, placeholder, autocomplete: "off", autocapitalize: "none" });
  const fields = {
    width: field("Width", typed("width", "numeric", "px")),
    height: field("Height", typed("height", "numeric", "px")),
    seconds: field("Seconds", typed("seconds", "decimal", String(Number(offered.seconds)))),
    fps: field("Frames a second", typed("fps", "numeric", "automatic")),
    background: field("Background colour", typed("background", "text", "the page's")),
  };
  const perform = tick("Set a resting scene in motion");
  const status = make("p", { class: "share-status", role: "alert" });
  const start = make("button", { class: "paper-button share-go" }, "Record");
  const grid = make("div", { class: "share-grid" }, field("Size", size), ...Object.values(fields));
  const actions = make("div", { class: "share-actions" }, start, perform.label);
  const form = make("form", {}, formats, grid, actions, status);
  const dialog = panel(view, "Record", form);

  const arrange = () => {
    fields.width.hidden = fields.height.hidden = size.value !== "other";
    fields.seconds.hidden = fields.fps.hidden = chosen(formats) === "png";
  };
  form.onchange = arrange;
  arrange();

  form.onsubmit = async (event) => {
    event.preventDefault();
    const options: Data = { format: chosen(formats), perform: perform.box.checked };
    if (size.value !== "other") options.size = size.value;
    for (const [name, label] of Object.entries(fields)) {
      const value = (label.control as HTMLInputElement).value.trim();
      if (value && !label.hidden) options[name] = value;
    }
    status.textContent = "";
    const problem = await view.request("record.submit", options).catch((error) => error);
    if (!problem) return;
    const message = `Not recorded: ${sentence(problem)}`;
    if (dialog.open) status.textContent = message;
    else slip(view, message);
  };
  view.on("record.began", () => {
    if (!dialog.open) return;
    dialog.close();
    view.tell("record.attend", null);
  });

  return () => {
    status.textContent = "";
    dialog.showModal();
    formats.querySelector<HTMLElement>(":checked")?.focus();
  };
}
