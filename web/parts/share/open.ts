/** Applies a link or a preset file to a widget. Python reads it; its script is only offered. */

import { viewOf } from "../../element/element.ts";
import { switchedOn } from "../../element/parts.ts";
import type { Data, View } from "../../element/view.ts";
import { textOf } from "../untrusted.ts";
import { button, clearSlip, sentence, slip } from "./slip.ts";

/** Bytes of a file to read. Python's limit is lower, and it words the refusal. */
const MOST_READ = 32_000_000;
const HOSTS_NAMED = 3;

let following: AbortController | undefined;

/** Scroll to the page's widget for a link, and apply the link there. */
export async function showLink(link: string): Promise<void> {
  following?.abort();
  following = new AbortController();
  const { signal } = following;
  await customElements.whenDefined("offcut-stage");
  const element = widgetFor(link);
  if (!element || signal.aborted) return;
  element.scrollIntoView({ block: "center", behavior: "instant" });
  const view = viewOf(element, signal);
  // Not before then, so that a link waits out a failed download and its retry.
  let read = false;
  view.on("phase", (phase) => {
    if (phase !== "ready" || read) return;
    read = true;
    void apply(view, "link", { link });
  });
  view.request("stats").catch(() => {}); // starts Python; the widget tells of a failure itself
}

export async function openPreset(view: View, file: File): Promise<void> {
  const preset = await file.slice(0, MOST_READ).arrayBuffer();
  await apply(view, "preset", { preset: new Uint8Array(preset) });
}

const widgets = () => [...document.querySelectorAll<HTMLElement>("offcut-stage")];

/** What a link calls a widget: its id, or else its place on the page. */
export function widgetName(element: HTMLElement): string {
  // Chat programs leave closing punctuation out of a link.
  if (/^[\w-]{0,63}[a-z\d]$/i.test(element.id)) return element.id;
  const place = widgets().indexOf(element);
  return place < 0 ? "" : String(place);
}

/** The widget that a link names. Failing that, one with its scene, and for choice a console. */
function widgetFor(link: string): HTMLElement | undefined {
  const [, scene, , rest = ""] = link.split(".");
  const name = rest.match(/^[\w-]+/)?.[0];
  const named = widgets().find((element) => widgetName(element) === name);
  const fit = (element: HTMLElement) => {
    const shown = element.getAttribute("scene")?.trim().toLowerCase() ?? OFFCUT_NAMES.scenes[0];
    return 2 * Number(shown === scene) + Number(switchedOn(element, "console"));
  };
  return named ?? widgets().sort((one, other) => fit(other) - fit(one))[0];
}

async function apply(view: View, noun: string, source: Data): Promise<void> {
  const answer: Data = Object(
    await view.request("share.read", source).catch((problem) => ({ problem })),
  );
  if (view.signal.aborted) return;
  if (answer.problem) return slip(view, `This ${noun} was not opened: ${sentence(answer.problem)}`);
  clearSlip(view);
  const script = textOf(answer.script, Number.POSITIVE_INFINITY);
  if (script) {
    if (!switchedOn(view.element, "console")) view.element.setAttribute("console", "");
    view.tell("offer-script", script);
    // The console is about to open below the stage, and needs the room.
    if (noun === "link") view.element.scrollIntoView({ block: "start", behavior: "instant" });
  }
  if (Array.isArray(answer.addresses) && answer.addresses.length) {
    const load = () =>
      view.set(Object(answer.withheld)).catch((error) => slip(view, sentence(error)));
    const from = hostsOf(answer.addresses);
    const question = `This ${noun} uses pictures from ${from}. Loading them tells that site of your visit.`;
    slip(view, question, button("Load the pictures", load, "sun"));
  }
}

function hostsOf(addresses: unknown[]): string {
  const hostOf = (address: unknown) => {
    const text = textOf(address, Number.POSITIVE_INFINITY);
    const host = URL.canParse(text, document.baseURI) && new URL(text, document.baseURI).host;
    // The end of a name says whose it is.
    return host ? host.replace(/^.+(?=.{60}$)/, "…") : "an unknown place";
  };
  const hosts = [...new Set(addresses.map(hostOf))];
  const more = hosts.length - HOSTS_NAMED;
  return hosts.slice(0, HOSTS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
