import { loadPyodide } from "../assets/pyodide/pyodide.mjs";

const address = (path) => new URL(path, import.meta.url).href;
const status = document.querySelector("[role=status]");

try {
  const pyodide = await loadPyodide();
  // With Pyodide's full distribution, this is loadPackage(["numpy", "micropip"]).
  await pyodide.loadPackage([
    address("../assets/pyodide/numpy.whl"),
    address("../assets/pyodide/micropip.whl"),
  ]);
  await pyodide.pyimport("micropip").install(address("../offcut.whl"));
  await pyodide.runPythonAsync(document.querySelector("#script").textContent);
  status.textContent = "Click or tap the canvas.";
  globalThis.pyodide = pyodide; // to play with from the browser's console
} catch (error) {
  status.textContent = error.message;
}
