// Runs a Python script in Pyodide under Node:
//   node run.mjs NODE_MODULES STDLIB_ZIP SCRIPT [GUEST_FOLDER=HOST_FOLDER | ARGUMENT]...
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, stdLibURL, script, ...rest] = process.argv.slice(2);
const indexURL = join(modules, "pyodide");
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")).href);
// Column ranges are a sixth of the bytecode, and of no use without the source.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL, stdLibURL, env });

const argv = [script];
for (const word of rest) {
  const [, guest, root] = word.match(/^(\/\w+)=(.+)$/) ?? [];
  if (guest) {
    pyodide.FS.mkdirTree(guest);
    pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, guest);
  } else {
    argv.push(word);
  }
}
pyodide.pyimport("sys").argv = pyodide.toPy(argv);
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
