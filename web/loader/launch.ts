// Starts Python in a worker. The page does the downloading, since a sandboxed worker cannot.

import { type Asset, library, numpy, offcut, python, worker as script, stdlib } from "./assets.js";
import { distrust, download, STALL_MS, stalled } from "./download.ts";
import {
  type BootFile,
  type Content,
  causeOf,
  isLoaderMessage,
  type ToWorker,
} from "./messages.ts";
import { scriptUrl, sourceFor, whyNoWorker } from "./spawn.ts";

export interface Port {
  post(message: unknown, transfer?: Transferable[]): void;
  terminate(): void;
}

export interface LaunchOptions {
  /** Gives the worker an opaque origin, out of reach of the site's storage and cookies. */
  sandboxed: boolean;
  onProgress(share: number): void;
  onMessage(message: unknown): void;
  /** The worker died after it had started, and has been terminated. */
  onCrash(cause: string): void;
}

const BOOT_FILES = { python, stdlib, numpy, offcut };
/** The share of the progress bar that downloading takes. Starting Python is the rest. */
const DOWNLOAD_SHARE = 0.9;
/** Far longer than the slowest phone takes to start Python once it has the files. */
const BOOT_MS = 60_000;
const LONGEST_CAUSE = 2000;
/** One is enough for an honest worker, unless it fails to unpack. */
const LIBRARY_COPIES = 3;

/** Resolves when Python is up, or rejects naming the cause. To retry, call it again. */
export function launch(options: LaunchOptions): Promise<Port> {
  return new Promise((resolve, reject) => new Launch(options, resolve, reject).start());
}

class Launch {
  private readonly ended = new AbortController();
  private readonly source;
  private worker?: Worker;
  private phase: "spawning" | "booting" | "running" = "spawning";
  private watchdog = 0;
  private sendingLibrary = false;
  private librariesSent = 0;
  private received = 0;
  private readonly expected;

  constructor(
    private readonly options: LaunchOptions,
    private readonly resolve: (port: Port) => void,
    private readonly reject: (error: Error) => void,
  ) {
    this.source = sourceFor(options.sandboxed);
    const counted = [...Object.values(BOOT_FILES), ...(this.source === "'self'" ? [] : [script])];
    this.expected = counted.reduce((sum, asset) => sum + asset.bytes, 0);
  }

  start(): void {
    const spawned = this.spawn();
    const deliveries = Object.entries(BOOT_FILES).map(async ([name, asset]) => {
      const content = await this.fetch(asset);
      await spawned;
      const transfer = content instanceof ArrayBuffer ? [content] : [];
      this.send({ loader: "file", name: name as BootFile, content }, transfer);
    });
    Promise.all([spawned, ...deliveries]).then(() => this.watch(), this.fail);
  }

  /**
   * Only a module compiled straight from its response is compiled while it downloads, and has its
   * machine code cached for the next visit. It cannot be sent to another origin, or be made under
   * the wrong MIME type; then the worker compiles the bytes.
   */
  private async fetch(asset: Asset): Promise<Content> {
    let compiled: Promise<WebAssembly.Module | undefined> | undefined;
    const { bytes } = await download(asset, this.ended.signal, this.count, (response) => {
      if (asset !== python || this.options.sandboxed) return;
      compiled = globalThis.WebAssembly?.compileStreaming(response.clone()).catch(() => undefined);
    });
    return (await compiled) ?? bytes;
  }

  private async spawn(): Promise<void> {
    const url = await scriptUrl(this.source, this.ended.signal, this.count);
    if (this.source === "blob:") {
      this.ended.signal.addEventListener("abort", () => URL.revokeObjectURL(url));
    }
    this.ended.signal.throwIfAborted();
    try {
      this.worker = new Worker(url, { type: "module", name: "offcut" });
    } catch (error) {
      throw await whyNoWorker(this.source, this.ended.signal, causeOf(error));
    }
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault(); // Or it would be reported on the host page.
      if (this.phase !== "spawning") this.fail(event.message || "The worker stopped.");
      else whyNoWorker(this.source, this.ended.signal, event.message).then(this.fail, this.fail);
    };
    this.send({ loader: "boot", libraryUrl: library.url.href });
  }

  /** With every file handed over, only the worker itself can still keep us waiting. */
  private watch(): void {
    if (this.ended.signal.aborted || this.phase === "running") return;
    this.watchdog = setTimeout(() => {
      if (this.phase === "spawning") {
        distrust(script);
        return this.fail(stalled(script));
      }
      const late = `Python did not start within ${BOOT_MS / 1000} s.`;
      this.watchdog = setTimeout(this.fail, BOOT_MS - STALL_MS, late);
    }, STALL_MS);
  }

  /** The worker may be running a stranger's code, so each message counts only in its own phase. */
  private receive(data: unknown): void {
    if (this.ended.signal.aborted) return;
    if (!isLoaderMessage(data)) {
      this.options.onMessage(data);
    } else if (data.loader === "started" && this.phase === "spawning") {
      this.phase = "booting";
    } else if (data.loader === "ready" && this.phase === "booting") {
      this.phase = "running";
      clearTimeout(this.watchdog);
      this.options.onProgress(1);
      this.resolve({
        post: (message, transfer = []) => this.worker?.postMessage(message, transfer),
        terminate: () => this.end(),
      });
    } else if (data.loader === "want-library" && !this.sendingLibrary) {
      this.sendLibrary();
    } else if (data.loader === "failed" && typeof data.cause === "string") {
      // The cause may be a cached file that could not be checked, so a retry takes none on trust.
      if (this.phase !== "running") [script, ...Object.values(BOOT_FILES)].forEach(distrust);
      this.fail(data.cause.slice(0, LONGEST_CAUSE));
    }
  }

  private async sendLibrary(): Promise<void> {
    this.sendingLibrary = true;
    try {
      if (this.librariesSent === LIBRARY_COPIES) throw new Error("The library will not unpack.");
      if (this.librariesSent) distrust(library);
      const { bytes } = await download(library, this.ended.signal);
      this.librariesSent += 1;
      this.send({ loader: "library", bytes }, [bytes]);
    } catch (error) {
      this.send({ loader: "no-library", cause: causeOf(error) });
    }
    this.sendingLibrary = false;
  }

  private send(message: ToWorker, transfer: Transferable[] = []): void {
    this.worker?.postMessage(message, transfer);
  }

  private readonly count = (bytes: number): void => {
    this.received += bytes;
    this.options.onProgress((DOWNLOAD_SHARE * this.received) / this.expected);
  };

  private readonly fail = (error: unknown): void => {
    if (this.ended.signal.aborted) return;
    this.end();
    if (this.phase === "running") this.options.onCrash(causeOf(error));
    else this.reject(new Error(causeOf(error)));
  };

  private end(): void {
    clearTimeout(this.watchdog);
    this.worker?.terminate();
    this.worker = undefined;
    this.ended.abort();
  }
}
