// The site's own Python. Node runs in the build's scratch folder, and is given the runtime's.

import { pathToFileURL } from "node:url";

/** @param {string} code @returns {Promise<any>} its last value */
export async function runPython(code) {
  const { loadPyodide } = await import(
    pathToFileURL(`${process.argv[2]}/pyodide/pyodide.mjs`).href
  );
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/build", process.cwd());
  pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/build/packages")`);
  return pyodide.runPython(code);
}

// Node would print the whole of Pyodide's minified source with an error.
process.on("uncaughtException", (error) => {
  console.error(error.stack);
  process.exit(1);
});
