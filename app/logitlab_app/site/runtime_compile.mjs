// Run by Node in the build's scratch folder. Only Pyodide's own Python can make its bytecode.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(`${process.argv[2]}/pyodide.mjs`).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", process.cwd());
try {
  pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/build/packages")
from logitlab_app.site.runtime_bytecode import write_bytecode
write_bytecode("/build")
`);
} catch (error) {
  // Node would print the whole of Pyodide's minified source with it.
  console.error(error.message);
  process.exitCode = 1;
}
