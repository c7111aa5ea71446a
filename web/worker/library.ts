import type { PyodideAPI } from "pyodide";
import type { PyBuffer } from "pyodide/ffi";
import { gunzip, untar } from "./archive.ts";
import { HOME } from "./boot.ts";

/** The longest that an import may hold up the worker while it waits for the library. */
const BLOCKING_MS = 30_000;

/** The rest of the standard library and of NumPy, and micropip: fetched when they are wanted. */
export class Library {
  private readonly deferred: { arrived(): void };
  private loading?: Promise<void>;
  private unpacked = false;

  constructor(
    private readonly pyodide: PyodideAPI,
    private readonly url: string,
    private readonly askPage: () => Promise<ArrayBuffer>,
  ) {
    this.deferred = pyodide.pyimport("_offcut_library").Deferred(
      (module: string) => this.fetchNow(module),
      (tar: PyBuffer) => this.unpack(tar.toJs()),
    );
  }

  async load(): Promise<void> {
    if (this.unpacked) return;
    this.loading ??= this.askPage()
      .then(gunzip)
      .then((tar) => this.unpack(tar))
      .finally(() => {
        this.loading = undefined;
      });
    await this.loading;
  }

  private unpack(tar: Uint8Array): void {
    if (this.unpacked) return;
    untar(this.pyodide.FS, HOME, tar);
    this.unpacked = true;
    this.deferred.arrived();
  }

  /** An import cannot await, so one that comes before `load` stops the worker until it is met. */
  private fetchNow(module: string): ArrayBuffer {
    console.warn(`Offcut paused to fetch ${module}, which is not in its first load.`);
    const request = new XMLHttpRequest();
    request.open("GET", this.url, false);
    request.responseType = "arraybuffer";
    request.timeout = BLOCKING_MS;
    request.send();
    if (request.status !== 200) throw new Error(`${this.url} gave HTTP ${request.status}`);
    return request.response;
  }
}
