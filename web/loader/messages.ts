// What the loader and the worker say to each other. Every other message belongs to Python.

export type BootFile = "python" | "stdlib" | "numpy" | "offcut";

/** A file's bytes or, for the interpreter, perhaps what the page has compiled from them. */
export type Content = ArrayBuffer | WebAssembly.Module;

export type ToWorker =
  | { loader: "boot"; libraryUrl: string }
  | { loader: "file"; name: BootFile; content: Content }
  | { loader: "library"; bytes: ArrayBuffer }
  | { loader: "no-library"; cause: string };

export type FromWorker =
  | { loader: "started" }
  | { loader: "ready" }
  | { loader: "want-library" }
  | { loader: "failed"; cause: string };

export function isLoaderMessage(data: unknown): data is { loader: unknown; cause?: unknown } {
  return typeof data === "object" && data !== null && "loader" in data;
}

export function causeOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}
