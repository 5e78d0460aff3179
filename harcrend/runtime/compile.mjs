// Compiles the modules of ./job.json inside Pyodide, and writes their code to ./0, ./1, …
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would quote the failing line, which in minified code is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const job = JSON.parse(readFileSync("job.json", "utf8"));
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);
const pyodide = await loadPyodide({
  indexURL: job.pyodide,
  env: job.settings,
  stdLibURL: resolve("library.zip"),
  lockFileContents: { info: { abi_version: job.abi }, packages: {} },
});
const compile = pyodide.runPython(`
import marshal
lambda path, source, optimize: marshal.dumps(compile(source, path, "exec", optimize=optimize))
`);

for (const [index, [path, source]] of job.modules.entries()) {
  writeFileSync(String(index), compile(path, source, job.optimize).toJs());
}
