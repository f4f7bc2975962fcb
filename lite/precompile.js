// Run by Deno while the site is built: runs precompile.py in the browser's own Python.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, script, host, ...packages] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(resolve(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: runtime, packages });
const packagesFolder = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
pyodide.FS.writeFile(`${packagesFolder}/host.py`, readFileSync(host));
pyodide.runPython(readFileSync(script, "utf8"));
for (const name of ["stdlib.zip", "packages.zip"]) writeFileSync(name, pyodide.FS.readFile(name));
