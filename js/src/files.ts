import { button, element, setText } from "./dom";
import type { Link } from "./link";
import type { Outgoing, Scene } from "./types";

/** Jupyter's server drops the connection for a message of 10 MB. */
const LARGEST_BYTES = 5_000_000;

/** The Save and Open panels, and the warning when autosave is failing. */
export class Files {
  readonly saving: HTMLElement[];
  readonly opening: HTMLElement[];
  readonly problem = element("p", { class: "pw-problem", role: "alert" });
  private readonly note = element("small", { role: "status" });
  private readonly openingNote = element("small", { role: "status" });
  private readonly whereabouts = element("small");
  private readonly lastGame: HTMLElement;
  private readonly code = element("textarea", { readonly: "", hidden: "", "aria-label": "Python" });
  /** Finishes the write to the clipboard that the last click on Copy began. */
  private finishCopy: ((text: string) => Promise<void>) | undefined;

  constructor(private readonly link: Link) {
    const chooser = element("input", { type: "file", hidden: "" });
    chooser.onchange = () => {
      const file = chooser.files?.[0];
      if (file) this.open(file, file.name.slice(-100));
      chooser.value = "";
    };
    this.code.onfocus = () => this.code.select();
    this.lastGame = link.button("Resume last game", { action: "last_game" });
    const pasted = element("textarea", { spellcheck: "false", wrap: "off" });
    this.saving = [
      this.whereabouts,
      link.button("Download game", { action: "download" }),
      button("Copy as Python", () => this.copy()),
      this.note,
      this.code,
    ];
    this.opening = [
      button("Open a file", () => chooser.click()),
      element("label", {}, "Or paste a deal, a position or moves", pasted),
      button("Open the text", () => this.open(new Blob([pasted.value]), "the pasted text")),
      this.lastGame,
      chooser,
      this.openingNote,
    ];
  }

  update({ savesTo, historyIn, saveProblem, hasLastGame, outgoing, said }: Scene): void {
    setText(
      this.whereabouts,
      savesTo
        ? `Autosaves to ${savesTo}. Games that you leave are kept in the folder ${historyIn}.`
        : "Autosave is off.",
    );
    this.lastGame.hidden = !hasLastGame;
    setText(this.problem, saveProblem ?? "");
    if (outgoing?.view === this.link.view) this.deliver(outgoing);
    else if (said) this.tell("");
  }

  private tell(note: string, code = ""): void {
    setText(this.note, note);
    this.code.hidden = !code;
    if (code) this.code.value = code;
  }

  private copy(): void {
    this.finishCopy = beginCopy();
    this.link.send({ action: "copy" });
  }

  private async deliver({ text, name }: Outgoing): Promise<void> {
    if (name) {
      const href = URL.createObjectURL(new Blob([text]));
      element("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      return;
    }
    const finish = this.finishCopy;
    this.finishCopy = undefined;
    if (!finish) return;
    try {
      await finish(text);
      this.tell("Copied. Paste it into a cell.", text);
    } catch {
      this.tell("This page can't reach the clipboard, so copy it from here.", text);
    }
  }

  private open(file: Blob, name: string): void {
    const tell = (note: string) => setText(this.openingNote, note);
    tell(file.size > LARGEST_BYTES ? "The board opens files of up to 5 MB." : "");
    if (file.size > LARGEST_BYTES) return;
    const reader = new FileReader();
    reader.onerror = () => tell("The browser could not read that file.");
    reader.onload = () => {
      const base64 = `${reader.result}`.split(",")[1] ?? "";
      this.link.send({ action: "open", name, base64 });
    };
    reader.readAsDataURL(file);
  }
}

/** Safari lets only a click write to the clipboard, so the write starts before its text is here. */
function beginCopy(): (text: string) => Promise<void> {
  let supply: (blob: Blob) => void;
  const blob = new Promise<Blob>((resolve) => {
    supply = resolve;
  });
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const written = write().then(
    () => true,
    () => false,
  );
  return async (text) => {
    supply(new Blob([text], { type: "text/plain" }));
    // Firefox before 127 has no ClipboardItem, but allows a write for a few seconds.
    if (!(await written)) await navigator.clipboard.writeText(text);
  };
}
