// The first page: shows the board of a Python that runs in worker.js.

import { Model } from "./model.js";
import { Store } from "./store.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} title @param {string} advice */
function showFailure(title, advice) {
  byId("failure-title").textContent = title;
  byId("failure-advice").textContent = advice;
  byId("loading").hidden = byId("board").hidden = true;
  byId("failure").hidden = false;
}

/** @param {unknown} cause */
function showCrash(cause) {
  byId("failure-cause").textContent = String(cause);
  if (byId("board").hasChildNodes()) {
    showFailure("The game has stopped", "Try again, to carry on from your last saved move.");
  } else {
    showFailure(
      "The game could not start",
      "Check the connection, and try again. If that does not help, this browser may be too old.",
    );
  }
}

/** @param {string} reason */
function showBadLink(reason) {
  showFailure("This link does not work", reason);
  byId("failure-details").hidden = true;
  Object.assign(byId("failure-way-on"), { href: "./", textContent: "Go to my game" });
}

/** @param {{name: string, title: string}[]} lessons */
function listLessons(lessons) {
  for (const { name, title } of lessons) {
    const link = document.createElement("a");
    link.href = `?${new URLSearchParams({ lesson: name })}`;
    link.textContent = title;
    byId("lessons").appendChild(document.createElement("li")).append(link);
  }
  const menu = /** @type {HTMLDetailsElement} */ (byId("lessons").parentElement);
  addEventListener("pointerdown", (event) => {
    menu.open &&= event.composedPath().includes(menu);
  });
  menu.onkeydown = ({ key }) => {
    menu.open &&= key !== "Escape";
  };
}

/** Does for one widget what anywidget does in a notebook. @param {Model} model */
async function showBoard(model) {
  document.head.appendChild(document.createElement("style")).textContent = model.get("_css");
  const source = new Blob([model.get("_esm")], { type: "text/javascript" });
  const { default: widget } = await import(URL.createObjectURL(source));
  await widget.initialize?.({ model });
  byId("loading").hidden = true;
  await widget.render({ model, el: byId("board") });
  /** @type {HTMLElement} */ (byId("board").firstElementChild).focus({ preventScroll: true });
}

async function start() {
  const worker = new Worker("worker.js", { type: "module" });
  worker.onerror = (event) => showCrash(event.message ?? "worker.js did not load.");
  const response = await fetch("site.json", { cache: "no-cache" });
  if (!response.ok) throw new Error(`site.json: ${response.status} ${response.statusText}`);
  const site = await response.json();
  listLessons(site.lessons);

  /** @param {object} message */
  const post = (message) => worker.postMessage(message);
  const store = new Store((files) => post({ files }));
  const model = new Model((data) => post({ data }));
  worker.onmessage = ({ data: text }) => {
    const { files, data, opened, title, unreadable, badLink, crash } = JSON.parse(text);
    // Files come first, so that a move on screen is a move that is kept.
    if (files) byId("unsaved").hidden = store.write(files);
    if (unreadable) byId("unreadable").hidden = false;
    if (data) model.receive(data);
    if (title) document.title = title;
    if (opened) showBoard(model).catch(showCrash);
    if (badLink) showBadLink(badLink);
    if (crash) showCrash(crash);
  };
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  post({ site });
  post({ files: store.read() });
  post({ open: { query: location.search, returning: visit?.type !== "navigate" } });
}

// A page that the Back button wakes has missed whatever other pages saved meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
start().catch(showCrash);
