// Only Pyodide's own Python can make its bytecode.

import { runPython } from "./python.mjs";

await runPython(`
from logitlab_app.site.runtime_bytecode import write_bytecode
write_bytecode("/build")`);
