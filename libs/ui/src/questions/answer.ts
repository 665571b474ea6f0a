import type { Answer, Question } from "./types";

const settledLabels = (question: Question) => question.choices.filter((c) => c.settled).map((c) => c.label);

/** The labels to show as picked: the reviewer's, or else those that the document has settled. */
export function picksOf(question: Question, answer: Answer | undefined): string[] {
  if (answer?.skipped) return [];
  if (answer?.selected?.length || answer?.other) return answer.selected ?? [];
  return settledLabels(question);
}

/** Applies an edit. The result is undefined when nothing of the reviewer's is left. */
export function edited(question: Question, answer: Answer | undefined, edit: Partial<Answer>): Answer | undefined {
  const { key, kind, prompt, line } = question;
  const { selected, other, text, note, skipped } = { selected: picksOf(question, answer), ...answer, ...edit };
  const picks = selected ?? [];
  const untouched = picks.length === 0 || picks.join("\n") === settledLabels(question).join("\n");
  if (untouched && !other && !text && !note && !skipped) return undefined;
  return {
    v: 1,
    key,
    kind,
    prompt,
    sourceLine: line,
    selected: picks,
    ...(other && { other }),
    ...(text && { text }),
    ...(note && { note }),
    ...(skipped && { skipped }),
  };
}
