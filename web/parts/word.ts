/** Around the word's canvas: its real text, late fonts, and images from the visitor's files. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import { loadFont } from "../loader/fonts.ts";
import { fontFamily } from "../page/pictures.js";
import css from "./word.css";
import { acceptFiles } from "./word-files.ts";

/** The font size of `.word-ruler`, in px. */
const RULER_SIZE = 100;

export function mount(view: View): void {
  view.style(css);
  const plain = make("p", { class: "word-plain" });
  const rest = make("p", { class: "visually-hidden" });
  const box = make("div", { class: "word-box" }, plain, rest);
  view.over.append(box);
  acceptFiles(view, box);

  let [running, drawn, textGiven] = [false, false, true];
  let ruler: HTMLElement | undefined;
  let measured = false;
  let shown = "";

  const resample = () => {
    if (running && !view.get("image")) view.call("resample").catch(view.report);
  };
  const fit = () => plain.style.setProperty("--ems", `${(ruler?.offsetWidth || 1) / RULER_SIZE}`);
  // A font that a script adds fires no event, but it does change the width of the text.
  const fontChanges = new ResizeObserver(() => {
    if (!ruler?.offsetWidth) return;
    fit();
    if (measured) resample();
    measured = true;
  });
  view.signal.addEventListener("abort", () => fontChanges.disconnect());
  document.fonts.addEventListener("loadingdone", resample, { signal: view.signal });

  const render = () => {
    const poster = !running && view.element.querySelector(':scope > [slot="poster"]') !== null;
    box.classList.toggle("word-drawn", (running && drawn) || poster);
    if (!running || !drawn) plain.style.color = getComputedStyle(view.element).color;

    const [first = "", ...others] = texts(view, textGiven);
    const [font, weight] = [view.get("font"), view.get("weight")];
    const wanted = JSON.stringify([first, others, font, weight]);
    if (wanted === shown) return;
    shown = wanted;
    if (font === undefined) loadFont("Nunito").catch(() => {});
    box.style.fontFamily = family(font, view.element);
    box.style.fontWeight = String(weight ?? "");
    plain.textContent = first;
    plain.dir = view.element.dir;
    plain.style.setProperty("--lines", `${first.split("\n").length}`);
    rest.textContent = others.join(", ");

    // A new ruler for each text, so that only a change of font can change its width.
    fontChanges.disconnect();
    ruler?.remove();
    ruler = make("p", { class: "word-ruler", "aria-hidden": "true" });
    ruler.dataset.text = first;
    measured = false;
    box.append(ruler);
    fontChanges.observe(ruler);
  };

  view.on("phase", (phase) => {
    running = phase === "ready";
    render();
  });
  view.on("status", (status) => {
    drawn = status.drawn === true;
    render();
  });
  view.on("state", (state) => {
    textGiven = state.chosen.includes("text");
    render();
  });
  view.on("given", render);
  render();
}

/** What the word says, tidied as Python will tidy it. */
function texts(view: View, textGiven: boolean): string[] {
  const words = list(view.get("words"));
  // An image says whatever text was given with it, and not the default.
  const text = view.get("image") && !textGiven ? "" : view.get("text");
  return (words.length ? words : [text ?? ""]).map((each) =>
    String(each)
      .trim()
      .split(/\r\n?|\n/)
      .map((line) => line.trim())
      .join("\n"),
  );
}

/** Until Python has read it, a list is still the text of its attribute. */
function list(value: unknown): unknown[] {
  if (typeof value !== "string") return Array.isArray(value) ? value : [];
  if (!value.trim().startsWith("[")) return value.split(",").filter((item) => item.trim());
  try {
    return JSON.parse(value.includes('"') ? value : value.replaceAll("'", '"'));
  } catch {
    return []; // Python will report it
  }
}

function family(font: unknown, element: HTMLElement): string {
  try {
    return font === undefined ? "" : fontFamily(String(font), element);
  } catch {
    return ""; // Python will report it
  }
}
