import { element, setAttribute, setText } from "./dom";
import type { Link } from "./link";
import type { Stage } from "./stage";
import type { Scene } from "./types";

/** A lesson's page beside the table. All of a teacher's words go in as text. */
export class LessonView {
  readonly node = element("div", { class: "pw-lesson", role: "group", "aria-label": "Lesson" });
  private readonly title = element("small");
  private readonly steps = element("div", { class: "pw-steps" });
  private readonly heading = element("strong");
  private readonly text = element("p");
  private readonly feedback = element("p", { class: "pw-feedback" });
  private readonly summary = element("small");
  private readonly buttons = element("div", { class: "pw-row pw-turning" });
  private readonly page = element("div", { class: "pw-page", tabindex: "0" });
  private readonly back: HTMLElement;
  private readonly showMe: HTMLElement;
  private readonly next: HTMLElement;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
    private readonly needsRoom: () => void,
  ) {
    this.back = link.button("Back", { action: "back" });
    this.showMe = link.button("Show me", { action: "show_me" });
    this.next = link.button("Next", { action: "next" });
    this.page.append(this.heading, this.text, this.feedback, this.summary);
    this.buttons.append(this.back, this.showMe, this.next);
    this.node.append(this.title, this.steps, this.page, this.buttons);
  }

  /** Returns the words that are new, to be spoken. */
  update({ lesson, piles, said }: Scene): string {
    const { link, stage, steps, feedback, page } = this;
    this.node.hidden = !lesson;
    if (!lesson) return "";
    const { step, done, task, solved } = lesson;
    const title = `${lesson.title} · ${step} of ${done.length}`;
    const turned = title !== this.title.textContent;
    const answered = lesson.feedback !== feedback.textContent;
    setText(this.title, title);
    setText(this.heading, lesson.heading);
    setText(this.text, lesson.text);
    setText(feedback, lesson.feedback);
    setText(this.summary, lesson.summary);
    setAttribute(feedback, "data-solved", solved);
    if (turned || (answered && lesson.feedback)) this.needsRoom();
    if (turned || answered) page.scrollTop = turned ? 0 : page.scrollHeight;
    [...done].forEach((flag, at) => {
      const dot =
        steps.children[at] ?? steps.appendChild(link.button("", { action: "step", step: at + 1 }));
      setAttribute(dot, "aria-label", `Step ${at + 1}${flag === "1" ? ", done" : ""}`);
      setAttribute(dot, "aria-current", at + 1 === step);
      setAttribute(dot, "tabindex", -1);
      setAttribute(dot, "data-done", flag);
    });
    setAttribute(this.back, "aria-disabled", step === 1);
    setAttribute(this.showMe, "aria-disabled", !task || solved);
    setAttribute(this.next, "aria-disabled", step === done.length);
    this.next.classList.toggle("pw-primary", solved);
    stage.mark(
      "pw-lit",
      lesson.lit.map(([pile, at]) =>
        at < 0
          ? stage.piles.get(pile)?.outline
          : stage.cards.get(piles[pile]?.[at]?.[0] ?? -1)?.node,
      ),
    );
    if (turned) return ` ${lesson.heading}. ${lesson.text}`;
    return answered || !said ? ` ${lesson.feedback}` : "";
  }
}
