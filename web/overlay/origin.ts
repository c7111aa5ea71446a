/** Where on the screen `confetti({ from })` means. */

type Point = readonly [number, number];
/** A point is in CSS pixels from the top left of the viewport. */
export type From = Element | Event | { nativeEvent: Event } | { x: number; y: number } | Point;

export interface Origin {
  point?: Point;
  element?: Element;
}

/** Read it at once: the page may scroll, and an event forgets its `currentTarget`. */
export function locate(from: unknown): Origin {
  if (from === undefined || from === null) return {};
  // By shape, not class: React wraps its events, and an iframe has classes of its own.
  const given = Object(from);
  if (given.getBoundingClientRect) {
    const { x, y, width, height } = given.getBoundingClientRect();
    return { element: given, point: width || height ? [x + width / 2, y + height / 2] : undefined };
  }
  if (given.preventDefault) {
    const targets = [(given.nativeEvent ?? given).submitter, given.currentTarget, given.target];
    const origin = locate(targets.find((target) => target?.getBoundingClientRect));
    const { clientX, clientY } = given.changedTouches?.[0] ?? given;
    // A click made with the keyboard has no place of its own, and says 0, 0.
    return clientX || clientY ? { ...origin, point: [clientX, clientY] } : origin;
  }
  const point: Point = [given.x ?? given[0], given.y ?? given[1]];
  if (point.every(Number.isFinite)) return { point };
  const got = given === from ? `x, y = ${point.join(", ")}` : String(from);
  throw new TypeError(`from must be an element, an event or {x, y} in pixels, got ${got}`);
}
