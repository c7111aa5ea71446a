// Everything that leans on undocumented parts of Pyodide. tests/browser/test_worker.py pins each.

import type { PyodideAPI } from "pyodide";

interface Internals {
  _api: { on_fatal?: (error: unknown) => void };
  _module: {
    HEAPU8: Uint8Array;
    _hiwire_num_refs(): number;
    enable_pyproxy_allocation_tracing(): void;
    pyproxy_alloc_map: { set(proxy: object): void; delete(proxy: object): void };
  };
}

const SIGINT = 2;
/** Code that catches the interrupt is interrupted again this much later. */
const AGAIN_MS = 100;

const inner = (pyodide: PyodideAPI) => pyodide as unknown as Internals;

export function onFatalError(pyodide: PyodideAPI, report: (error: unknown) => void): void {
  inner(pyodide)._api.on_fatal = report;
}

export function heapBytes(pyodide: PyodideAPI): number {
  return inner(pyodide)._module.HEAPU8.length;
}

/**
 * Returns a function that interrupts Python `ms` from now, or never when given 0. Python polls
 * element 0 of its interrupt buffer, so a getter that reads the clock needs no shared memory.
 */
export function deadlineSetter(pyodide: PyodideAPI): (ms: number) => void {
  let deadline = 0;
  const buffer = {
    get 0() {
      const now = performance.now();
      if (now < deadline) return 0;
      deadline = now + AGAIN_MS;
      return SIGINT;
    },
    set 0(_cleared) {},
  };
  return (ms) => {
    deadline = performance.now() + ms;
    pyodide.setInterruptBuffer((ms > 0 ? buffer : undefined) as unknown as Int32Array);
  };
}

/**
 * Returns a function that counts the JavaScript objects that Python holds, plus the proxies of
 * Python objects made since its first call and not destroyed. Until then, counting costs nothing.
 */
export function proxyCounter(pyodide: PyodideAPI): () => number {
  const module = inner(pyodide)._module;
  // Weak, unlike Pyodide's own record, so that counting a proxy does not keep it alive.
  const counted = new WeakSet<object>();
  let proxies = 0;
  module.pyproxy_alloc_map.set = (proxy) => {
    counted.add(proxy);
    proxies += 1;
  };
  module.pyproxy_alloc_map.delete = (proxy) => {
    if (counted.delete(proxy)) proxies -= 1;
  };
  return () => {
    module.enable_pyproxy_allocation_tracing();
    return proxies + module._hiwire_num_refs();
  };
}
