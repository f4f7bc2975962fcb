/** anywidget's model, over the messages that ipywidgets sends and takes. */
export class Model {
  /** @type {Record<string, any>} */
  #state = {};
  /** @type {Record<string, unknown>} */
  #unsent = {};
  /** @type {[string, Function][]} */
  #listeners = [];
  #post;

  /** @param {(data: object) => void} post sends a message to Python */
  constructor(post) {
    this.#post = post;
  }

  /** @param {string} name */
  get(name) {
    return this.#state[name];
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.#unsent[name] = value;
    this.#change({ [name]: value });
  }

  save_changes() {
    this.#post({ method: "update", state: this.#unsent });
    this.#unsent = {};
  }

  /** @param {unknown} content */
  send(content) {
    this.#post({ method: "custom", content });
  }

  /** @param {string} event @param {Function} listener */
  on(event, listener) {
    this.#listeners.push([event, listener]);
  }

  /** @param {string} event @param {Function} listener */
  off(event, listener) {
    this.#listeners = this.#listeners.filter((each) => each[0] !== event || each[1] !== listener);
  }

  /** @param {{method: string, state?: object, content?: unknown}} data from Python */
  receive({ method, state, content }) {
    if (method === "update" && state) this.#change(state);
    if (method === "custom") this.#emit("msg:custom", content, []);
  }

  /** @param {object} state */
  #change(state) {
    Object.assign(this.#state, state);
    for (const name of Object.keys(state)) this.#emit(`change:${name}`);
  }

  /** @param {string} event @param {unknown[]} details */
  #emit(event, ...details) {
    for (const [name, listener] of this.#listeners) if (name === event) listener(...details);
  }
}
