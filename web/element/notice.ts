/** The slip of paper that shows how loading is going, or why it failed. */

import type { Link } from "../runtime/link.ts";
import { button, make } from "./dom.ts";
import type { Topics } from "./view.ts";

export function loadingNotice(link: Link): HTMLElement {
  const words = make("div");
  const bar = make(
    "div",
    { class: "bar", role: "progressbar", "aria-label": "Loading Python" },
    make("div"),
  );
  const retry = button("Try again", "", () => link.start());
  const notice = make("div", { class: "notice", part: "notice" }, words, bar, retry);

  link.topics.on("progress", (share: number) => {
    bar.style.setProperty("--share", String(share));
    bar.setAttribute("aria-valuenow", String(Math.round(share * 100)));
  });
  link.topics.on("phase", (phase: Topics["phase"]) => {
    const failed = phase === "failed";
    // With Python already up, a stage opens too quickly for a bar to be more than a flicker.
    notice.hidden = !failed && (phase !== "loading" || link.runtime.running);
    bar.hidden = failed;
    retry.hidden = !failed;
    words.role = failed ? "alert" : null;
    words.textContent = failed ? (link.failure?.message ?? "") : "Unfolding Python…";
  });
  return notice;
}

/** Says that a part is missing, while the scene itself plays on. */
export function offerRetry(box: HTMLElement, error: Error, retry: () => void): void {
  const words = make("div", { role: "alert" }, error.message);
  const again = button("Try again", "", retry);
  box.append(make("div", { class: "notice", part: "notice" }, words, again));
}
