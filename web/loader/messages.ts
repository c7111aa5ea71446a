// What the loader and the worker say to each other. Every other message belongs to Python.

export type BootFile = "python" | "stdlib" | "numpy" | "offcut";

export type ToWorker =
  | { loader: "boot"; libraryUrl: string }
  | { loader: "file"; name: BootFile; bytes: ArrayBuffer }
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
