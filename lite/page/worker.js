// Runs lite/host.py in Pyodide, off the page's thread, so that a search never stalls a drag.

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

/**
 * @param {{pyodide: string, stdlib: string, packages: string, lessons: object[]}} site
 * @returns {Promise<(message: string) => Promise<void>>}
 */
async function startPython(site) {
  const stdLibURL = new URL(site.stdlib, location.href).href;
  const [pyodide, packages] = await Promise.all([
    import(`./${site.pyodide}`).then(({ loadPyodide }) => loadPyodide({ stdLibURL })),
    download(site.packages),
  ]);
  Object.assign(self, { pyodide }); // for the console, and for benchmarks
  pyodide.unpackArchive(packages, "zip", { extractDir: "." });
  const post = (/** @type {string} */ text) => postMessage(text);
  return pyodide.pyimport("host").Host(JSON.stringify(site.lessons), post, download).receive;
}

/** @param {unknown} error */
const crash = (error) => postMessage(JSON.stringify({ crash: String(error) }));

/** @type {ReturnType<typeof startPython>} */
let python;
let queue = Promise.resolve();

self.onmessage = ({ data: message }) => {
  if (message.site) python = startPython(message.site);
  else queue = queue.then(async () => (await python)(JSON.stringify(message))).catch(crash);
};

// Pyodide never settles its promise if its own files fail to load, but says so here.
const warn = console.warn;
console.warn = (...words) => {
  if (String(words[0]).startsWith("wasm instantiation failed")) crash(words.join(" "));
  warn(...words);
};
self.onunhandledrejection = ({ reason }) => crash(reason);
