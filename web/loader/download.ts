import type { Asset } from "./assets.js";
import { blockedBy } from "./policy.ts";

/** A download that brings no byte for this long has stalled. */
export const STALL_MS = 15_000;

// The HTTP cache may hold the very copy that failed, so these are fetched afresh.
const suspect = new Set<Asset>();

// A server may send one file after another, so bytes for any download keep them all alive.
const underWay = new Set<() => void>();

class Refusal extends Error {}

export function nameOf(asset: Asset): string {
  return asset.url.pathname.slice(asset.url.pathname.lastIndexOf("/") + 1);
}

export function stalled(asset: Asset): Error {
  const silence = `nothing came for ${STALL_MS / 1000} s`;
  return new Refusal(`The download of ${nameOf(asset)} stalled: ${silence}. Check the connection.`);
}

export function distrust(asset: Asset): void {
  suspect.add(asset);
}

export function isSuspect(asset: Asset): boolean {
  return suspect.has(asset);
}

export interface Download {
  bytes: ArrayBuffer;
  /** The MIME type that the server gave. */
  type: string;
}

/** Fetches and verifies one file, or rejects with a message that names it and the cause. */
export async function download(
  asset: Asset,
  cancel: AbortSignal,
  onBytes: (count: number) => void = () => {},
  onResponse: (response: Response) => void = () => {},
): Promise<Download> {
  const request = new AbortController();
  const abort = () => request.abort(cancel.reason);
  cancel.addEventListener("abort", abort);
  let timer = 0;
  const keepAlive = () => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(stalled(asset)), STALL_MS);
  };
  let response: Response | undefined;
  try {
    keepAlive();
    underWay.add(keepAlive);
    const cache = suspect.has(asset) ? "reload" : "default";
    response = await fetch(asset.url, { signal: request.signal, cache });
    const type = response.headers.get("Content-Type")?.split(";")[0].trim().toLowerCase() ?? "";
    if (!response.ok) throw badStatus(asset, response.status);
    onResponse(response);
    const bytes = await read(response, asset.bytes, (count) => {
      for (const keep of underWay) keep();
      onBytes(count);
    });
    await verify(asset, bytes, type);
    suspect.delete(asset);
    return { bytes: bytes.buffer, type };
  } catch (error) {
    if (!cancel.aborted) distrust(asset);
    if (request.signal.aborted) throw request.signal.reason;
    if (error instanceof Refusal) throw error;
    throw response ? cutShort(asset) : await unreachable(asset);
  } finally {
    clearTimeout(timer);
    underWay.delete(keepAlive);
    cancel.removeEventListener("abort", abort);
    request.abort();
  }
}

/** Reads the body. One longer than `expected` comes back empty, without being read to its end. */
async function read(response: Response, expected: number, onBytes: (count: number) => void) {
  const bytes = new Uint8Array(expected);
  const reader = response.body?.getReader();
  let filled = 0;
  while (reader) {
    const { done, value } = await reader.read();
    if (done) break;
    if (filled + value.length > expected) return bytes.subarray(0, 0);
    bytes.set(value, filled);
    filled += value.length;
    onBytes(value.length);
  }
  return bytes.subarray(0, filled);
}

async function verify(asset: Asset, bytes: Uint8Array<ArrayBuffer>, type: string): Promise<void> {
  if (bytes.length === asset.bytes && (await hasDigest(bytes, asset.sha256))) return;
  if (type === "text/html") {
    throw new Refusal(
      `${nameOf(asset)} is missing: the server sent a web page (MIME type text/html) in its place.`,
    );
  }
  if (bytes.length && bytes.length < asset.bytes) throw cutShort(asset);
  throw new Refusal(
    `${nameOf(asset)} is corrupt: it is not the file that the site was built with.`,
  );
}

async function hasDigest(bytes: Uint8Array<ArrayBuffer>, sha256: string): Promise<boolean> {
  // A page on plain HTTP has no digests. There the length and the archives' checksums must do.
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(sha256);
}

function badStatus(asset: Asset, status: number): Error {
  return new Refusal(
    status === 404 || status === 410
      ? `${nameOf(asset)} is missing (HTTP ${status}). If the site has been updated, reload the page.`
      : `The server refused to send ${nameOf(asset)} (HTTP ${status}).`,
  );
}

function cutShort(asset: Asset): Error {
  return new Refusal(`${nameOf(asset)} is corrupt: its download was cut short.`);
}

async function unreachable(asset: Asset): Promise<Error> {
  const { origin } = asset.url;
  const foreign = origin !== location.origin;
  if (await blockedBy("connect-src")) {
    const needed = `connect-src needs ${foreign ? origin : "'self'"}`;
    return new Error(`This page's Content-Security-Policy blocks ${nameOf(asset)}: ${needed}.`);
  }
  const cors = foreign ? `, or ${origin} sent no Access-Control-Allow-Origin header (CORS)` : "";
  return new Error(`${nameOf(asset)} could not be downloaded: the network is down${cors}.`);
}
