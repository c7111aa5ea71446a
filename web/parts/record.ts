/** Encodes the frames that offcut/browser/record.py sends. None of its messages is trusted. */

import type { Data, View } from "../element/view.ts";
import { Card } from "./record/card.ts";
import { type Encoder, encoderFor, type Plan, planFrom } from "./record/encoder.ts";
import { download } from "./share/slip.ts";

interface Take {
  plan: Plan;
  encoder: Promise<Encoder>;
  done: number;
  busy: boolean;
}

export function mount(view: View): void {
  let take: Take | undefined;
  const card = new Card(view, () => drop());

  function drop(): void {
    if (!take) return;
    take.encoder.then((encoder) => encoder.cancel()).catch(() => {});
    take = undefined;
    card.hide();
  }

  /** Use the encoder, one step at a time. An answer of false tells Python of a cancellation. */
  async function step(work: (take: Take, encoder: Encoder) => Promise<unknown>): Promise<unknown> {
    const mine = take;
    if (!mine) return false;
    try {
      if (mine.busy) throw new Error("the last frame has not been encoded yet");
      mine.busy = true;
      const encoder = await mine.encoder;
      const result = take === mine && (await work(mine, encoder));
      mine.busy = false;
      return result;
    } catch (error) {
      if (take !== mine) return false;
      drop();
      throw error;
    }
  }

  view.serve("record.backdrop", () => backdrop(view.element));

  view.serve("record.start", (data) => {
    const plan = planFrom(data);
    drop();
    take = { plan, encoder: encoderFor(plan), done: 0, busy: false };
    return step(async () => {
      card.begin(plan);
      view.tell("record.began", null);
      return true;
    });
  });

  view.serve("record.frame", async ({ bitmap }: Data) => {
    if (!(bitmap instanceof ImageBitmap)) throw new Error("a frame must be an ImageBitmap");
    return step(async (mine, encoder) => {
      const { width, height, frames } = mine.plan;
      if (bitmap.width !== width || bitmap.height !== height || mine.done >= frames) {
        throw new Error("this frame is not part of the film");
      }
      await encoder.add(bitmap, mine.done++);
      if (take !== mine) return false;
      card.progress(mine.done / frames, bitmap);
      view.tell("event", { name: "recording", detail: { frame: mine.done, frames } });
      return true;
    }).finally(() => bitmap.close());
  });

  view.serve("record.finish", () =>
    step(async (mine, encoder) => {
      const { name, save, frames } = mine.plan;
      if (mine.done < frames) throw new Error("the film lacks some of its frames");
      const file = await encoder.finish();
      if (take !== mine) return false;
      take = undefined;
      if (!save) {
        card.hide();
        return { name, bytes: file.size, data: new Uint8Array(await file.arrayBuffer()) };
      }
      // A stranger's script may offer a file, but only the visitor's click saves it.
      if (!view.sandboxed) download(file, name);
      card.offer(file, name, !view.sandboxed);
      return { name, bytes: file.size };
    }),
  );

  view.on("record.abandoned", drop);
  view.on("phase", (phase) => phase === "ready" || drop());
  view.signal.addEventListener("abort", drop);
}

/** The background colours behind an element, nearest first. */
function backdrop(element: Element | null | undefined): string[] {
  if (!element) return [];
  const parent = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return [getComputedStyle(element).backgroundColor, ...backdrop(parent)];
}
