// Runs one function of in_pyodide.py in Pyodide, on a folder that it sees as /work.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const job = JSON.parse(process.argv[2]);
try {
  const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);
  const pyodide = await loadPyodide({
    indexURL: job.pyodide,
    stdLibURL: job.runtime ? join(job.runtime, "stdlib.zip") : undefined,
    // The seed makes every build of the same sources give the same bytes. Columns for tracebacks would weigh 1 MB.
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" },
  });
  pyodide.mountNodeFS("/work", job.folder);
  if (job.runtime) {
    const { unpack } = await import("../worker/python.js");
    unpack(pyodide, new Uint8Array(readFileSync(join(job.runtime, "libraries.tar.zst"))));
  }
  pyodide.runPython(`${readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8")}\n${job.name}()`);
} catch (error) {
  // Node would print the whole of Pyodide's minified source line with it.
  console.error(String(error));
  process.exitCode = 1;
}
