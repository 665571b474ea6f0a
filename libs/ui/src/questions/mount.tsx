// Brings a question card that libs/markdown rendered to life.
import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { render } from "preact";
import { edited, picksOf } from "./answer";
import { Controls } from "./controls";
import type { Answer, Question } from "./types";

const mounted = new Map<HTMLElement, () => void>();
let groups = 0;

/** Calls onChange on each click and keystroke, and follows answer when it changes elsewhere. */
export function mountQuestion(
  card: HTMLElement,
  question: Question,
  answer: ReadonlySignal<Answer | undefined>,
  onChange: (answer: Answer | undefined) => void,
): void {
  const slot = card.querySelector(".question-controls");
  if (!slot) return;
  for (const [element, unmount] of mounted) {
    if (element === card || !element.isConnected) unmount();
  }

  // Edits show at once, whenever the owner's signal catches up.
  const shown = signal(answer.peek());
  const inputs = [...card.querySelectorAll<HTMLInputElement>("input[data-choice]")];
  const showPicks = () => {
    const picks = picksOf(question, shown.value);
    for (const input of inputs) input.checked = picks.includes(input.value);
    card.classList.toggle("skipped", shown.value?.skipped === true);
  };
  const set = (next: Answer | undefined) => {
    shown.value = next;
    showPicks(); // Unticking the last settled choice changes nothing, and must not look as if it had.
    onChange(next);
  };
  const edit = (change: Partial<Answer>) => set(edited(question, shown.peek(), change));

  const group = `${question.key}-${++groups}`; // Two documents on a page may ask the same question.
  for (const input of inputs) {
    input.name = group;
    input.onchange = () => {
      const selected = inputs.filter((each) => each.checked).map((each) => each.value);
      edit({ selected, skipped: false, ...(question.kind === "single" && { other: "" }) });
    };
  }

  const stops = [
    effect(() => {
      shown.value = answer.value;
    }),
    effect(showPicks),
  ];
  render(<Controls question={question} answer={shown} group={group} edit={edit} clear={() => set(undefined)} />, slot);
  mounted.set(card, () => {
    for (const stop of stops) stop();
    render(null, slot);
    mounted.delete(card);
  });
}
