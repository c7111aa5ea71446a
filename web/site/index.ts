/** index.html: what the page adds around its widgets. */

import { defineElement, viewOf } from "../element/element.ts";
import { openLink, PREFIX } from "../parts/share/link.ts";

type Stage = HTMLElement & { run(source: string): Promise<unknown> };

const one = <T extends HTMLElement>(selector: string) => document.querySelector(selector) as T;
const all = (selector: string, root: ParentNode = document) => [
  ...root.querySelectorAll<HTMLElement>(selector),
];

/** Milliseconds for which a button says what it has done. */
const ANSWER_TIME = 1800;
/** Milliseconds for which Python waits for the page's fonts, at most. */
const FONT_TIME = 300;
const WELCOME = { count: 360, size: 17 };

/** Fire the cannons the first time that a stage is well in view, so that nobody meets it empty. */
function welcome(stage: HTMLElement): void {
  const view = viewOf(stage);
  const sight = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.intersectionRatio >= 0.5)) return;
      sight.disconnect();
      const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      // A share link brings a picture of its own.
      if (!calm && !location.hash.startsWith(PREFIX))
        view.call("cannon", WELCOME).catch(view.report);
    },
    { threshold: 0.5 },
  );
  sight.observe(view.surface);
}

function setUpName(stage: HTMLElement, box: HTMLInputElement): void {
  const view = viewOf(stage);
  box.addEventListener("input", () => {
    view.pause(false);
    view.set({ text: box.value, image: undefined }).catch(view.report);
  });
  view.on("state", () => {
    const text = view.get("text");
    if (typeof text === "string" && document.activeElement !== box) box.value = text;
  });
}

/** Each card runs the Python that is written on it, on a fresh scene. */
function setUpTricks(stage: Stage): void {
  const view = viewOf(stage);
  const pause = one("#pause");
  const outcome = one("#outcome");
  const cards = all(".tricks button");
  const script = (card: HTMLElement) => {
    const [title, code] = all("b, code", card).map((part) => part.textContent);
    return `# ${title}\nscene = stage.show(Confetti())\n${code}\n`;
  };
  let [chosen] = cards;
  one("#edit").addEventListener("click", () => {
    view.tell("edit-script", script(chosen));
    stage.scrollIntoView();
  });

  let paused = false;
  view.on("paused", (now) => {
    paused = now;
    pause.textContent = now ? "Play" : "Pause";
  });
  pause.addEventListener("click", () => view.pause(!paused));

  for (const card of cards) {
    card.addEventListener("click", async () => {
      chosen = card;
      for (const each of cards) each.ariaCurrent = String(each === card);
      view.pause(false);
      view.surface.scrollIntoView({ block: "nearest" });
      outcome.textContent = "Running…";
      try {
        await stage.run(script(card));
        outcome.textContent = "";
      } catch (error) {
        outcome.textContent = (error as Error).message;
      }
    });
  }
}

async function copy(button: HTMLElement, text: string): Promise<void> {
  button.dataset.label ??= button.textContent ?? "";
  let answer = "Copied";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    answer = "Not copied";
  }
  button.textContent = one("#announcer").textContent = answer;
  setTimeout(() => {
    button.textContent = button.dataset.label ?? "";
    one("#announcer").textContent = "";
  }, ANSWER_TIME);
}

/** The snippets name this copy of the site, so that they work as they are pasted. */
function setUpSnippets(): void {
  for (const address of all("[data-file]")) {
    address.textContent = new URL(address.dataset.file ?? "", location.href).href;
  }
  for (const way of all(".ways article")) {
    const [code, button] = all("code, button", way);
    button.addEventListener("click", () => copy(button, code.textContent ?? ""));
  }
}

function setUpPassingOn(button: HTMLElement): void {
  const url = location.origin + location.pathname;
  button.addEventListener("click", () => {
    if (!navigator.share) return copy(button, url);
    return navigator.share({ title: document.title, url }).catch((error) => {
      if (error.name !== "AbortError") copy(button, url);
    });
  });
}

const wait = (milliseconds = 0) => new Promise((resume) => setTimeout(resume, milliseconds));

// Laying out text stalls the page if it has to compete with Python's start, so it goes first.
await Promise.race([document.fonts.ready, wait(FONT_TIME)]);
await wait();
defineElement();
openLink();
await wait(); // the rest is a task of its own, so that neither is long
for (const stage of all("offcut-stage[scene=confetti]")) welcome(stage);
setUpName(one("#word offcut-stage"), one("#name"));
setUpTricks(one("#python offcut-stage"));
setUpSnippets();
setUpPassingOn(one("#pass-on"));
