/**
 * Watches the box that a stage fills, and tells Python about it and the pointers over it.
 * This file imports nothing: the wheel loads it unbuilt.
 */

/** @typedef {(op: "surface" | "pointer", args: Record<string, unknown>) => void} Send */

/** Fingers that the browser took for scrolling get ids of their own, from here up. */
const SCROLLING = 1e6;

/**
 * @param {HTMLElement} box
 * @param {Send} send
 * @param {AbortSignal} signal Ends every listener and observer.
 */
export function watchSurface(box, send, signal) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const rect = box.getBoundingClientRect();
  let onScreen = rect.bottom >= 0 && rect.top <= innerHeight;

  const report = () => {
    // The computed size keeps its fraction, and ignores transforms.
    const style = getComputedStyle(box);
    send("surface", {
      width: box.clientWidth && Number.parseFloat(style.width),
      height: box.clientHeight && Number.parseFloat(style.height),
      ratio: devicePixelRatio * (box.currentCSSZoom ?? 1),
      visible: onScreen && !document.hidden,
      calm: calm.matches,
    });
  };
  const followRatio = () => {
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", followRatio, { once: true, signal });
    report();
  };
  const size = new ResizeObserver(report);
  const sight = new IntersectionObserver((entries) => {
    onScreen = entries[entries.length - 1].isIntersecting;
    report();
  });
  size.observe(box);
  sight.observe(box);
  signal.addEventListener("abort", () => {
    size.disconnect();
    sight.disconnect();
  });
  calm.addEventListener("change", report, { signal });
  document.addEventListener("visibilitychange", report, { signal });
  followRatio();
  watchPointers(box, send, signal);
}

/**
 * @param {HTMLElement} box
 * @param {Send} send
 * @param {AbortSignal} signal
 */
function watchPointers(box, send, signal) {
  const options = { passive: true, signal };
  /** @type {Map<number, {clientX: number, clientY: number}>} Where each pressed pointer is. */
  const pressed = new Map();
  let scrolling = false;

  /**
   * @param {string} phase
   * @param {number} id
   * @param {{clientX: number, clientY: number}} at
   * @param {Event & {pointerType?: string}} event
   */
  const forward = (phase, id, at, event) => {
    const rect = box.getBoundingClientRect();
    send("pointer", {
      phase,
      id,
      x: (at.clientX - rect.left) * (box.offsetWidth / rect.width || 1),
      y: (at.clientY - rect.top) * (box.offsetHeight / rect.height || 1),
      time: event.timeStamp / 1000,
      pressed: pressed.has(id),
      device: event.pointerType || "touch",
    });
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.delete(event.pointerId);
    const lifted = event.type === "pointerup";
    scrolling ||= !lifted && event.pointerType === "touch";
    // A cancelled pointer reports no position of its own.
    forward(lifted ? "up" : "cancel", event.pointerId, lifted ? event : last, event);
  };
  /** @param {PointerEvent} event */
  const press = (event) => {
    if (event.button !== 0) return;
    pressed.set(event.pointerId, event);
    if (event.isTrusted) box.setPointerCapture(event.pointerId);
    forward("down", event.pointerId, event, event);
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (pressed.has(event.pointerId)) pressed.set(event.pointerId, event);
    forward("move", event.pointerId, event, event);
  };
  /** @param {PointerEvent} event */
  const leave = (event) => {
    if (!pressed.has(event.pointerId)) forward("leave", event.pointerId, event, event);
  };
  /** Pointer events stop once a finger scrolls the page, but touch events go on.
   * @param {TouchEvent} event */
  const trail = (event) => {
    if (!scrolling) return;
    const phase = event.type === "touchmove" ? "move" : "leave";
    for (const touch of event.changedTouches) {
      forward(phase, SCROLLING + touch.identifier, touch, event);
    }
    scrolling = event.targetTouches.length > 0;
  };

  box.addEventListener("pointerdown", press, options);
  box.addEventListener("pointermove", move, options);
  box.addEventListener("pointerleave", leave, options);
  box.addEventListener("lostpointercapture", release, options);
  addEventListener("pointerup", release, { ...options, capture: true });
  addEventListener("pointercancel", release, { ...options, capture: true });
  for (const type of /** @type {const} */ (["touchmove", "touchend", "touchcancel"])) {
    box.addEventListener(type, trail, options);
  }
}
