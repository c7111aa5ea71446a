/** embed.html: one widget that fills an iframe, set up by the address's query. */

import { make } from "../element/dom.ts";
import { defineElement, viewOf } from "../element/element.ts";
import { openLink, PREFIX } from "../parts/share/link.ts";

const SETTINGS = ["scene", "seed", "controls", "console", "sound", "loading"];
/** Added to addresses by other sites, so no mistake of the embedder's. */
const TRACKING = /^(utm_.*|fbclid|gclid)$/;
const MOST_PROBLEMS = 8;

const note = document.querySelector(".problems") as HTMLElement;
const problems = note.querySelector("[role=alert]") as HTMLElement;

function complain(message: string): void {
  const shown = [...problems.children].map((line) => line.textContent);
  if (shown.includes(message) || shown.length >= MOST_PROBLEMS) return;
  note.hidden = false;
  problems.append(make("p", {}, message));
}

const quoted = (text: string) => `"${text.slice(0, 60)}"`;

/** The query under Python's names: `dot-size`, `dotSize` and `DOT_SIZE` are all `dot_size`. */
function readQuery(): Map<string, string> {
  const bare = (name: string) => name.toLowerCase().replace(/[-_\s]/g, "");
  const known = new Map([...SETTINGS, ...OFFCUT_NAMES.params].map((name) => [bare(name), name]));
  const query = new Map<string, string>();
  // An address copied out of HTML source still has its ampersands escaped.
  for (const [given, value] of new URLSearchParams(location.search.replaceAll("&amp;", "&"))) {
    const name = known.get(bare(given));
    if (name) query.set(name, value);
    else if (!TRACKING.test(given)) complain(`There is no parameter ${quoted(given)}.`);
  }
  if (location.hash && !location.hash.startsWith(PREFIX)) {
    complain("Everything after # in the address was left out. Write # in a colour as %23.");
  }
  return query;
}

function show(query: Map<string, string>): void {
  const scene = query.get("scene") ?? OFFCUT_NAMES.scenes[0];
  if (!OFFCUT_NAMES.scenes.includes(scene.trim().toLowerCase())) {
    complain(`scene must be one of ${OFFCUT_NAMES.scenes.join(", ")}, got ${quoted(scene)}`);
    return;
  }
  const stage = document.createElement("offcut-stage");
  for (const [name, value] of query) stage.setAttribute(name.replaceAll("_", "-"), value);
  stage.addEventListener("error", (event) => complain(event.message));

  const opening = new AbortController();
  viewOf(stage, opening.signal).on("state", ({ scene, title, values }) => {
    if (!scene) return;
    opening.abort();
    for (const name of query.keys()) {
      if (!SETTINGS.includes(name) && !(name in values)) {
        complain(`${title} has no parameter ${quoted(name)}.`);
      }
    }
  });
  note.before(stage);
  openLink();
}

note.querySelector("button")?.addEventListener("click", () => {
  note.hidden = true;
  problems.replaceChildren();
});
document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
  if (["connect-src", "img-src"].includes(effectiveDirective)) {
    complain("An embedded scene takes images only from its own site, or as data: URLs.");
  }
});
defineElement();
show(readQuery());
