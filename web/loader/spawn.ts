import { worker as script } from "./assets.js";
import { distrust, download, isSuspect, nameOf } from "./download.ts";
import { blockedBy } from "./policy.ts";

/** Where the worker's script comes from, spelt as a Content-Security-Policy would allow it. */
export type Source = "'self'" | "blob:" | "data:";

/** A worker must share its page's origin, and only a data: URL gives it an opaque one. */
export function sourceFor(sandboxed: boolean): Source {
  if (sandboxed) return "data:";
  return script.url.origin === globalThis.origin ? "'self'" : "blob:";
}

/** The address to start the worker from. */
export async function scriptUrl(
  source: Source,
  cancel: AbortSignal,
  onBytes: (count: number) => void,
): Promise<string> {
  if (source === "'self'") {
    if (isSuspect(script)) await checkScript(cancel);
    return script.url.href;
  }
  const { bytes } = await download(script, cancel, onBytes);
  const blob = new Blob([bytes], { type: "text/javascript" });
  if (source === "blob:") return URL.createObjectURL(blob);
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return reader.result as string;
}

/** A worker's error event seldom says anything, so look for the reason that it did not start. */
export async function whyNoWorker(source: Source, cancel: AbortSignal, said = ""): Promise<Error> {
  if (await blockedBy("worker-src")) {
    return new Error(
      `This page's Content-Security-Policy blocks Offcut's worker: worker-src needs ${source}.`,
    );
  }
  if (source === "'self'") await checkScript(cancel);
  return new Error(`The worker ${nameOf(script)} did not start. ${said}`.trim());
}

/** Rejects if the server's copy is unfit. It also replaces a suspect copy in the HTTP cache. */
async function checkScript(cancel: AbortSignal): Promise<void> {
  const { type } = await download(script, cancel);
  if (/(java|ecma)script$/.test(type)) return;
  distrust(script);
  const needed = "a script needs text/javascript";
  throw new Error(`${nameOf(script)} has the MIME type ${type || "(none)"}, and ${needed}.`);
}
