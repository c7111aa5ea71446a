import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { CHUNK, type Encoder, type Plan, TYPES } from "./encoder.ts";

/** Pixels that a frame's palette is chosen from. More would only hold the page up for longer. */
const SAMPLES = 20_000;

export function gif({ width, height, fps, background }: Plan): Encoder {
  const writer = GIFEncoder({ auto: false });
  const parts: Blob[] = [];
  const flush = () => {
    parts.push(new Blob([writer.bytesView()]));
    writer.reset();
  };
  writer.writeHeader();
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no room for another canvas.");
  const backgroundWord = new Uint32Array(Uint8Array.of(...background, 255).buffer)[0];
  const scratch = new Uint32Array(width * height);
  // Delays are whole hundredths of a second; rounding the running total keeps the length true.
  const startOf = (index: number) => Math.round((index * 100) / fps) * 10;
  return {
    async add(frame, index) {
      context.drawImage(frame, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const pixels = new Uint32Array(data.buffer);
      // The background keeps an exact entry of its own, or it would flicker between palettes.
      const palette = quantize(sample(pixels, backgroundWord, scratch), 255);
      const indices = applyPalette(data, palette);
      for (let at = 0; at < pixels.length; at++) {
        if (pixels[at] === backgroundWord) indices[at] = palette.length;
      }
      const delay = startOf(index + 1) - startOf(index);
      const options = { palette: [...palette, background], delay, first: index === 0 };
      writer.writeFrame(indices, width, height, options);
      if (writer.bytesView().length >= CHUNK) flush();
      free(data.buffer, indices.buffer);
    },
    async finish() {
      writer.finish();
      flush();
      return new Blob(parts, { type: TYPES.gif });
    },
    cancel() {},
  };
}

/** An even spread of the pixels that differ from the background, and one that does not. */
function sample(pixels: Uint32Array, background: number, painted: Uint32Array): Uint8Array {
  let count = 0;
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] !== background) painted[count++] = pixels[at];
  }
  const kept = Math.min(count, SAMPLES);
  const picked = new Uint32Array(kept + 1).fill(background);
  for (let at = 0; at < kept; at++) picked[at] = painted[Math.floor((at * count) / kept)];
  return new Uint8Array(picked.buffer);
}

/** Left to the garbage collector, tens of megabytes of spent frames would pile up first. */
function free(...buffers: (ArrayBufferLike & { transfer?(length: number): unknown })[]): void {
  for (const buffer of buffers) buffer.transfer?.(0);
}
