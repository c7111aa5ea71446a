/** What every encoder takes and does. Each is downloaded when it is first used. */

import type { Data } from "../../element/view.ts";
import { textOf } from "../untrusted.ts";

export const TYPES = {
  mp4: "video/mp4",
  webm: "video/webm",
  gif: "image/gif",
  png: "image/png",
} as const;

/** Bytes that gather in the page before they join the file. */
export const CHUNK = 2 ** 20;

export type Format = keyof typeof TYPES;

export interface Plan {
  name: string;
  save: boolean;
  format: Format;
  width: number;
  height: number;
  fps: number;
  frames: number;
  /** Red, green and blue, 0 to 255. */
  background: number[];
}

export interface Encoder {
  /** Resolves when there is room for the next frame, which is what keeps memory flat. */
  add(frame: ImageBitmap, index: number): Promise<void>;
  finish(): Promise<Blob>;
  cancel(): void;
}

/** Python has checked a user's options. These bounds only keep a forged plan from harming the page. */
export function planFrom(data: Data): Plan {
  const format = (Object.keys(TYPES) as Format[]).find((known) => known === data.format);
  if (!format) throw new Error("there is no such format");
  const whole = (value: unknown, least: number, most: number) => {
    if (Number.isInteger(value) && Number(value) >= least && Number(value) <= most) {
      return Number(value);
    }
    throw new Error("the film's size, rate, length or colour is out of range");
  };
  // The ending is always the format's, and no folder or hidden character gets into the name.
  const stem = textOf(data.name, 110)
    .replace(/\.\w+$/, "")
    .replace(/[^\p{L}\p{M}\p{N} _()-]+/gu, "-")
    .replace(/^[ -]+/, "");
  return {
    name: `${stem || "offcut"}.${format}`,
    save: data.save !== false,
    format,
    width: whole(data.width, 1, 4096),
    height: whole(data.height, 1, 4096),
    fps: whole(data.fps, 1, 1000),
    frames: whole(data.frames, 1, 100_000),
    background: [0, 1, 2].map((channel) => whole(Object(data.background)[channel], 0, 255)),
  };
}

export async function encoderFor(plan: Plan): Promise<Encoder> {
  if (plan.format === "png") return still(plan);
  if (plan.format === "gif") return (await import("./gif.ts")).gif(plan);
  return (await import("./video.ts")).video(plan);
}

function still({ width, height }: Plan): Encoder {
  const canvas = new OffscreenCanvas(width, height);
  return {
    add: async (frame) => canvas.getContext("2d")?.drawImage(frame, 0, 0),
    finish: () => canvas.convertToBlob({ type: TYPES.png }),
    cancel() {},
  };
}
