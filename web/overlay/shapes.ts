/** canvas-confetti's custom shapes, as plain data that Python cuts. */

export interface PathShape {
  type: "path";
  path: string;
  matrix: number[];
}

export interface TextShape {
  type: "bitmap";
  text: string;
  /** Accepted, and not needed: text is sharp at any `scalar`. */
  scalar?: number;
  color?: string;
  fontFamily?: string;
}

/** What the original's `shapeFromText` makes, and so how people have put images in. */
interface BitmapShape {
  type: "bitmap";
  bitmap: ImageBitmap;
  matrix: number[];
}

export type Shape = "square" | "circle" | "star" | PathShape | TextShape | BitmapShape;

/** px. Stored matrices are interchangeable with the original's, which fit a path to this. */
const PATH_SIZE = 10;

export function shapeFromPath(
  given: string | { path: string; matrix?: number[] | DOMMatrix },
): PathShape {
  const { path, matrix = fitted(path) } = typeof given === "string" ? { path: given } : given;
  const numbers = Array.isArray(matrix)
    ? matrix
    : [matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f];
  return { type: "path", path, matrix: numbers };
}

export function shapeFromText(given: string | Omit<TextShape, "type">): TextShape {
  return { ...(typeof given === "string" ? { text: given } : given), type: "bitmap" };
}

const images = new WeakMap<ImageBitmap, string>();

/** A shape as data that can be copied to the worker. */
export function portable(shape: Shape): unknown {
  const { bitmap, matrix } = Object(shape) as Partial<BitmapShape>;
  if (!bitmap) return shape;
  const { width, height } = bitmap;
  if (!images.has(bitmap)) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    images.set(bitmap, canvas.toDataURL());
  }
  return { image: images.get(bitmap), size: Math.max(width, height) * Math.abs(matrix?.[0] ?? 1) };
}

function fitted(path: string): number[] {
  const make = <K extends "svg" | "path">(tag: K) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, outline] = [make("svg"), make("path")];
  outline.setAttribute("d", path);
  svg.style.position = "fixed";
  svg.append(outline);
  document.documentElement.append(svg); // only what is laid out can be measured
  const { x, y, width, height } = outline.getBBox();
  svg.remove();
  const scale = PATH_SIZE / (Math.max(width, height) || 1);
  return [scale, 0, 0, scale, -(x + width / 2) * scale, -(y + height / 2) * scale];
}
