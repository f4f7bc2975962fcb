import { button, element, setAttribute, setText } from "./dom";
import type { Link } from "./link";
import { QuestionView } from "./question";
import type { Stage } from "./stage";
import type { Scene, WireLesson } from "./types";

/** A lesson's page beside the table. All of a teacher's words go in as text. */
export class LessonView {
  readonly node = element("div", { class: "pw-lesson", role: "group", "aria-label": "Lesson" });
  private readonly title = element("small");
  private readonly steps = element("div", { class: "pw-steps" });
  private readonly heading = element("strong");
  private readonly text = element("p");
  private readonly feedback = element("p", { class: "pw-feedback" });
  private readonly summary = element("p");
  private readonly name = element("input", { maxlength: "100", autocomplete: "name" });
  private readonly naming = element("label", {}, "Your name", this.name);
  private readonly signing = element("div", { class: "pw-signing" }, this.naming);
  private readonly question: QuestionView;
  private readonly handIn: HTMLElement;
  private readonly startAgain: HTMLElement;
  /** Whether the learner has asked for the summary, though the last step is not done. */
  private wantsSummary = false;
  private hadName = false;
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
    this.next = button("Next", () => this.turn());
    this.startAgain = link.button("Start again", { action: "start_again" });
    this.handIn = button("Download my result", () => this.download());
    this.handIn.className = "pw-primary";
    this.question = new QuestionView(link, stage);
    this.name.oninput = () => link.send({ action: "name", name: this.name.value });
    this.page.append(this.heading, this.text, this.question.node, this.feedback);
    this.signing.append(this.handIn);
    this.page.append(this.startAgain, this.summary, this.signing);
    this.buttons.append(this.back, this.showMe, this.next);
    this.node.append(this.title, this.steps, this.page, this.buttons);
  }

  /** Returns the words that are new, to be spoken. */
  update({ lesson, piles, said }: Scene): string {
    const { link, stage, steps, feedback, page } = this;
    this.node.hidden = !lesson;
    if (!lesson) {
      setText(this.title, "");
      stage.mark("pw-lit", []);
      return "";
    }
    const { step, done, task, solved } = lesson;
    const title = `${lesson.title} · ${step} of ${done.length}`;
    const turned = title !== this.title.textContent;
    const answered = lesson.feedback !== feedback.textContent;
    setText(this.title, title);
    setText(this.heading, lesson.heading);
    setText(this.text, lesson.text);
    setText(feedback, lesson.feedback);
    this.question.update(lesson);
    if (turned) [this.wantsSummary, this.hadName] = [false, Boolean(lesson.learner)];
    this.showEnding(lesson);
    this.startAgain.hidden = !lesson.canStartAgain;
    setAttribute(feedback, "data-solved", solved);
    if (turned || (answered && lesson.feedback)) this.needsRoom();
    if (turned || answered) page.scrollTop = turned ? 0 : page.scrollHeight;
    while (steps.children.length > done.length) steps.lastChild?.remove();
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
    setText(this.next, lesson.summary ? "Summary" : "Next");
    this.next.classList.toggle("pw-primary", solved && !lesson.summary);
    stage.mark(
      "pw-lit",
      lesson.lit.map(([pile, at]) =>
        at < 0
          ? stage.piles.get(pile)?.outline
          : stage.cards.get(piles[pile]?.[at]?.[0] ?? -1)?.node,
      ),
    );
    if (turned) return ` ${lesson.heading && `${lesson.heading}. `}${lesson.text}`;
    return answered || !said ? ` ${lesson.feedback}` : "";
  }

  private turn(): void {
    const { lesson } = this.link.scene;
    if (this.question.sendIfTyped()) return;
    if (!lesson?.summary) {
      this.link.send({ action: "next" });
      return;
    }
    this.wantsSummary = true;
    this.needsRoom();
    this.showEnding(lesson);
    this.page.scrollTop = this.page.scrollHeight;
  }

  /** A learner who has given no name is asked for it once. */
  private download(): void {
    const { name } = this;
    if (name.value.trim() || name.placeholder) this.link.send({ action: "hand_in" });
    else {
      name.placeholder = "Type it here first";
      name.focus();
    }
  }

  /** The name is asked for at the start, and again with the summary. */
  private showEnding({ step, summary, task, solved, learner, isBorrowed }: WireLesson): void {
    const hasEnded = Boolean(summary) && (solved || this.wantsSummary);
    setText(this.summary, summary);
    this.summary.hidden = this.handIn.hidden = !hasEnded;
    this.heading.hidden = this.text.hidden = hasEnded && task && solved;
    this.signing.hidden = !hasEnded && (step > 1 || this.hadName || isBorrowed);
    if (!this.name.matches(":focus") && !this.link.waiting) this.name.value = learner;
  }
}
