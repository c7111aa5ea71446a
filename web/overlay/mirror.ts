/**
 * Shows a stage on a canvas that stays its owner's. A canvas handed to a worker could never be
 * resized, read or handed over again, so Python paints another one and sends a picture of each
 * frame. Were the page to read that canvas instead, Firefox would make it wait for Python.
 */

import { Sheet } from "./sheet.ts";

/** Size a canvas's pixels to its box, and return how many of them make a CSS pixel. */
export function fit(canvas: HTMLCanvasElement): number {
  const { clientWidth: width, clientHeight: height } = canvas;
  for (const ratio of width && height ? [Math.min(devicePixelRatio, 2), 1] : []) {
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    // A canvas that has no CSS size grows with its pixels, so it must do without extra ones.
    if (canvas.clientWidth === width && canvas.clientHeight === height) return ratio;
  }
  return 1;
}

export function mirror(canvas: HTMLCanvasElement, resize: boolean, signal: AbortSignal): Sheet {
  const context = canvas.getContext("2d");
  if (!context) throw new TypeError("create() needs a canvas that is free for 2D drawing");
  const sheet = new Sheet();
  let latest: ImageBitmap | undefined;
  sheet.serve("mirror", ({ picture }) => {
    latest?.close();
    latest = picture as ImageBitmap;
  });
  const tell = (op: string, args = {}) => sheet.request(op, args).catch(() => {});
  const wipe = () => context.clearRect(0, 0, canvas.width, canvas.height);
  let [measured, ratio, frame] = ["", 1, 0];
  const measure = () =>
    `${[canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight, devicePixelRatio]}`;

  function copy(): void {
    if (measure() !== measured) {
      if (resize) ratio = fit(canvas);
      measured = measure();
      const [width, height] = [canvas.width / ratio || 1, canvas.height / ratio || 1];
      tell("surface", { width, height, ratio, visible: true, calm: false });
    }
    frame = requestAnimationFrame(copy);
    wipe();
    if (latest) context?.drawImage(latest, 0, 0, canvas.width, canvas.height);
  }

  signal.addEventListener("abort", () => {
    cancelAnimationFrame(frame);
    latest?.close();
    wipe();
  });
  tell("overlay.mirror");
  copy();
  return sheet;
}
