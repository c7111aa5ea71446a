import type { PyodideAPI } from "pyodide";

const BLOCK = 512;
const decoder = new TextDecoder();

export async function gunzip(bytes: ArrayBuffer): Promise<Uint8Array> {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Unpacks the build's plain ustar archives. It is needed before there is a Python to do it. */
export function untar(fs: PyodideAPI["FS"], folder: string, tar: Uint8Array): void {
  const field = (start: number, length: number) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0", 1)[0];
  for (let header = 0; tar[header]; ) {
    const path = `${folder}/${field(header + 345, 155)}/${field(header, 100)}`;
    const size = Number.parseInt(field(header + 124, 12), 8);
    const body = header + BLOCK;
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    // With `canOwn` the file is a view of the archive, not a copy.
    fs.writeFile(path, tar.subarray(body, body + size), { canOwn: true } as object);
    header = body + Math.ceil(size / BLOCK) * BLOCK;
  }
}
