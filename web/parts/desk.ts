/** Around the desk's canvas: the shelf, the flick counter, cursors, touch claims and keys. */

import { make } from "../element/dom.ts";
import type { View } from "../element/view.ts";
import { loadFont } from "../loader/fonts.ts";
import css from "./desk.css";
import { watchKeys } from "./desk-keys.ts";
import { makePause, makeShelf } from "./desk-shelf.ts";

export function mount(view: View): void {
  view.style(css);
  loadFont("Nunito").catch(() => {}); // the system's font will do
  const voice = make("p", { class: "visually-hidden", role: "status" });
  const say = (text: string) => {
    // The same words twice running would not be read again.
    voice.textContent = text === voice.textContent ? `${text}\u00a0` : text;
  };
  const tally = make("b", {}, "0");
  const noun = make("span", {}, "flicks");
  const counter = make("p", { class: "desk-counter" }, tally, " ", noun);
  const hint = make("p", { class: "desk-hint desk-aim", hidden: "" });
  const shelf = makeShelf(view, say);
  const desk = make("div", { class: "desk", role: "group", "aria-label": "Desk", hidden: "" });
  desk.append(make("div", { class: "desk-corner" }, makePause(view), counter), hint);
  watchKeys(view, desk, shelf, say);
  desk.append(shelf, voice);
  view.over.append(desk);
  watchToys(view);

  view.on("phase", (phase) => {
    desk.hidden = phase !== "ready";
  });
  let [flicks, height, chosen] = [0, -1, ""];
  view.on("status", (status) => {
    if (typeof status.shelf !== "number" || typeof status.flicks !== "number") return;
    if (status.shelf !== height) {
      height = status.shelf;
      desk.style.setProperty("--shelf", `${height}px`);
      shelf.hidden = counter.hidden = !height;
    }
    if (status.flicks !== flicks) {
      flicks = status.flicks;
      tally.textContent = String(flicks);
      noun.textContent = flicks === 1 ? "flick" : "flicks";
      // Changing between two names for one animation restarts it, without a reflow.
      counter.dataset.stamp = counter.dataset.stamp === "a" ? "b" : "a";
    }
    if (String(status.chosen ?? "") !== chosen) {
      chosen = String(status.chosen ?? "");
      hint.hidden = !chosen;
      hint.textContent = `Tap a spot to toss the ${chosen} there`;
    }
  });
}

/** Python is too far away to ask when a finger lands, so it keeps the page told of its toys. */
function watchToys(view: View): void {
  const { surface, signal } = view;
  let [circles, holding, paused] = ["", false, false];
  let mouse: { x: number; y: number } | undefined;

  const local = ({ clientX, clientY }: { clientX: number; clientY: number }) => {
    const rect = surface.getBoundingClientRect();
    const zoom = surface.offsetWidth / rect.width || 1;
    return { x: (clientX - rect.left) * zoom, y: (clientY - rect.top) * zoom };
  };
  const onToy = ({ x, y }: { x: number; y: number }) => {
    const read = (at: number) => Number.parseInt(circles.slice(at, at + 4), 16);
    for (let at = 0; at < circles.length && !paused; at += 12) {
      if (Math.hypot(read(at) - x, read(at + 4) - y) <= read(at + 8)) return true;
    }
    return false;
  };
  const point = () => {
    const cursor = mouse && (holding ? "grabbing" : onToy(mouse) && "grab");
    if (surface.style.cursor !== (cursor || "")) surface.style.cursor = cursor || "";
  };
  const follow = (event: PointerEvent) => {
    const here = event.type === "pointermove" && event.pointerType !== "touch";
    mouse = here ? local(event) : undefined;
    point();
  };
  const claim = (event: TouchEvent) => {
    const landed = [...event.changedTouches].some((touch) => onToy(local(touch)));
    if (landed && event.cancelable) event.preventDefault();
  };

  view.on("paused", (now) => {
    paused = now;
    point();
  });
  view.on("status", (status) => {
    circles = typeof status.circles === "string" ? status.circles : "";
    holding = status.holding === true;
    point();
  });
  surface.addEventListener("pointermove", follow, { passive: true, signal });
  surface.addEventListener("pointerleave", follow, { passive: true, signal });
  surface.addEventListener("touchstart", claim, { passive: false, signal });
  signal.addEventListener("abort", () => surface.style.removeProperty("cursor"));
}
