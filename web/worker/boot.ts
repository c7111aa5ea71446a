import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
// @ts-expect-error Emscripten's output comes without types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { BootFile, Content } from "../loader/messages.ts";
import { gunzip, untar } from "./archive.ts";

export const HOME = `/lib/python${info.python.split(".", 2).join(".")}`;
const WHEEL = "/lib/offcut.whl";

const EMPTY_WASM = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Array(18).fill(0)]);
/** Pyodide insists on addresses, but nothing is fetched from this one. */
const NOWHERE = "file:///offcut/";

/** Starts Python from files that are still on their way, using each as soon as it is here. */
export async function boot(
  file: <T extends Content = ArrayBuffer>(name: BootFile) => Promise<T>,
): Promise<PyodideAPI> {
  await requireWasm();
  const [wasm, stdlib] = await Promise.all([
    file<Content>("python").then((content) =>
      content instanceof ArrayBuffer ? WebAssembly.compile(content) : content,
    ),
    file("stdlib").then(gunzip),
  ]);
  const pyodide = await loadFrom(wasm, {
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
    env: { PYTHONPATH: HOME },
    fsInit: async (fs) => untar(fs, HOME, stdlib),
  });
  const numpy = pyodide.pyimport("_offcut_library").unzstd(await file("numpy"));
  untar(pyodide.FS, HOME, numpy.toJs());
  numpy.destroy();
  // Imported as it is, since unpacking it would take longer than all its imports lose.
  pyodide.FS.writeFile(WHEEL, new Uint8Array(await file("offcut")));
  const sys = pyodide.pyimport("sys");
  sys.path.append(WHEEL);
  sys.path_importer_cache.clear();
  return pyodide;
}

async function requireWasm(): Promise<void> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("WebAssembly is switched off in this browser, and Offcut needs it.");
  }
  await WebAssembly.compile(EMPTY_WASM).catch(() => {
    throw new Error(
      "This page's Content-Security-Policy blocks WebAssembly: script-src needs 'wasm-unsafe-eval'.",
    );
  });
}

/**
 * `loadPyodide` takes addresses, not bytes, and never settles if its WebAssembly fails. So while it
 * runs, its two downloads are answered from here and the failure is caught on the way.
 */
async function loadFrom(module: WebAssembly.Module, config: PyodideConfig): Promise<PyodideAPI> {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async () => new Response(EMPTY_ZIP);
      WebAssembly.instantiateStreaming = async (_response, imports) => {
        const instantiating = WebAssembly.instantiate(module, imports);
        instantiating.catch(reject);
        return { module, instance: await instantiating };
      };
      loadPyodide(config).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
