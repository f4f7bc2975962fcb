// Runs host.py in Pyodide, off the page's thread, so that a search never stalls a drag.

/** @param {string} path */
async function download(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  return response.bytes?.() ?? new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {{pyodide: string, lock: string, packages: string[], lessons: {file?: string}[]}} site
 * @returns {Promise<(message: string) => Promise<void>>}
 */
async function startPython(site) {
  const { loadPyodide } = await import(`./${site.pyodide}`);
  const lockFileURL = new URL(site.lock, location.href).href;
  const [pyodide, source] = await Promise.all([
    loadPyodide({ lockFileURL, packages: site.packages }),
    download("host.py"),
  ]);
  // Pyodide only logs a package that it could not fetch.
  const missing = site.packages.filter((name) => !pyodide.loadedPackages[name]);
  if (missing.length) throw new Error(`These did not load: ${missing.join(", ")}.`);
  Object.assign(self, { pyodide }); // for the console, and for benchmarks
  pyodide.FS.writeFile("host.py", source);
  const post = (/** @type {string} */ text) => postMessage(text);
  return pyodide.pyimport("host").Host(JSON.stringify(site.lessons), post, download).receive;
}

/** @param {unknown} error */
const crash = (error) => postMessage(JSON.stringify({ crash: String(error) }));

/** @type {ReturnType<typeof startPython>} */
let python;
let queue = Promise.resolve();

onmessage = ({ data: message }) => {
  if (message.site) python = startPython(message.site);
  else queue = queue.then(async () => (await python)(JSON.stringify(message))).catch(crash);
};

// Pyodide never settles its promise if its own files fail to load, but says so here.
const warn = console.warn;
console.warn = (...words) => {
  if (String(words[0]).startsWith("wasm instantiation failed")) crash(words.join(" "));
  warn(...words);
};
onunhandledrejection = ({ reason }) => crash(reason);
