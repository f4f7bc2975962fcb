/** @typedef {Record<string, string | null>} Files by path; null for one that is deleted */

// Several sites may share an origin, as on GitHub Pages.
const PREFIX = `patience-widget:${new URL(".", location.href).pathname}:`;

/** Keeps Python's files in localStorage, whose writes outlast even an immediate reload. */
export class Store {
  /** @type {Files} */
  #unsaved = {};

  /** @param {(files: Files) => void} onChange is told what another tab has written */
  constructor(onChange) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(PREFIX)) onChange({ [key.slice(PREFIX.length)]: newValue });
    });
  }

  /** @returns {Files} */
  read() {
    try {
      const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
      return Object.fromEntries(ours.map(([key, value]) => [key.slice(PREFIX.length), value]));
    } catch {
      return {}; // storage is turned off, as the first write will report
    }
  }

  /** Returns whether all is kept. What is not is tried again next time. @param {Files} files */
  write(files) {
    try {
      for (const [path, value] of Object.entries(Object.assign(this.#unsaved, files))) {
        if (value === null) localStorage.removeItem(PREFIX + path);
        else localStorage.setItem(PREFIX + path, value);
        delete this.#unsaved[path];
      }
      return true;
    } catch {
      return false;
    }
  }
}
