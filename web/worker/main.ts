// The worker's entry: boots Python, hands it the bridge, and passes it the page's messages.

import {
  type Content,
  causeOf,
  type FromWorker,
  isLoaderMessage,
  type ToWorker,
} from "../loader/messages.ts";
import { boot } from "./boot.ts";
import { deadlineSetter, heapBytes, onFatalError, proxyCounter } from "./internals.ts";
import { Library } from "./library.ts";

class Delivery {
  resolve!: (content: Content) => void;
  reject!: (error: Error) => void;
  readonly content = new Promise<Content>((resolve, reject) => {
    this.resolve = resolve;
    this.reject = reject;
  });
}

const deliveries = new Map<string, Delivery>();
let receive: ((data: unknown) => void) | undefined;

function delivery(name: string): Delivery {
  const found = deliveries.get(name) ?? new Delivery();
  deliveries.set(name, found);
  return found;
}

/** Waits for a file from the page, and then lets go of it. */
function file<T extends Content = ArrayBuffer>(name: string): Promise<T> {
  return delivery(name).content.finally(() => deliveries.delete(name)) as Promise<T>;
}

function tell(message: FromWorker): void {
  postMessage(message);
}

function fail(error: unknown): void {
  tell({ loader: "failed", cause: causeOf(error) });
}

function failToStart(error: unknown): void {
  console.error(error);
  // The last line of a Python traceback is the one that names the cause.
  fail(`Python could not start. ${causeOf(error).trim().split("\n").pop()}`);
}

async function start(libraryUrl: string): Promise<void> {
  const pyodide = await boot(file);
  onFatalError(pyodide, (error) => fail(`Python stopped with a fatal error: ${causeOf(error)}`));
  const library = new Library(pyodide, libraryUrl, () => {
    tell({ loader: "want-library" });
    return file("library");
  });
  receive = pyodide.pyimport("offcut.browser.worker").start({
    post: (message: unknown, transfer?: Iterable<Transferable>) =>
      postMessage(message, { transfer: [...(transfer ?? [])] }),
    // transferToImageBitmap() would make Chromium's worker wait for the page.
    snapshot: (canvas: OffscreenCanvas, take: (picture: ImageBitmap) => void) => {
      void createImageBitmap(canvas).then(take);
    },
    crash: fail,
    loadLibrary: () => library.load(),
    setDeadline: deadlineSetter(pyodide),
    heapBytes: () => heapBytes(pyodide),
    liveProxies: proxyCounter(pyodide),
  });
  pyodide.pyimport("gc").enable(); // The build's sitecustomize.py switched it off.
  tell({ loader: "ready" });
}

addEventListener("message", ({ data }) => {
  if (!isLoaderMessage(data)) return receive?.(data);
  const message = data as ToWorker;
  if (message.loader === "boot") start(message.libraryUrl).catch(failToStart);
  else if (message.loader === "file") delivery(message.name).resolve(message.content);
  else if (message.loader === "library") delivery("library").resolve(message.bytes);
  else delivery("library").reject(new Error(message.cause));
});

// Pyodide drops some start-up failures on the floor, which would leave the page waiting.
addEventListener("unhandledrejection", ({ reason }) => {
  if (!receive) failToStart(reason);
});

tell({ loader: "started" });
