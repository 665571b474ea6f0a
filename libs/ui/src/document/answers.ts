// Question cards and task boxes, whose state is kept as annotations.
import { computed, effect, untracked } from "@preact/signals";
import { addComment, changeComment, checkpoint, drafts, removeComment } from "../comments/store";
import { spanOfBlock, textOf } from "../prose/points";
import { mountQuestion } from "../questions/mount";
import type { Answer } from "../questions/types";
import { readyChunks } from "./chunks";
import { onThisDocument, spanOf } from "./places";
import { about } from "./target";
import { article, structure, view } from "./view";

const answerTo = (key: string) =>
  drafts.value.find((each) => each.answer?.key === key && (each.path ?? "") === view.value.path);

function saveAnswer(key: string, answer: Answer | undefined): void {
  const existing = answerTo(key);
  if (!existing) {
    if (answer) addComment({ kind: "answer", answer, path: view.value.path || undefined });
  } else if (!answer) {
    removeComment(existing.id, { quietly: true });
  } else {
    if (`${answer.selected}` !== `${existing.answer?.selected}`) checkpoint(existing.id);
    changeComment(existing.id, { answer });
  }
}

export function watchQuestions(): void {
  const mounted = new WeakSet<Element>();
  effect(() => {
    const questions = structure.value?.questions ?? [];
    for (const chunk of readyChunks.value.values()) {
      for (const card of chunk.querySelectorAll<HTMLElement>("[data-question]")) {
        const question = questions.find((each) => each.key === card.dataset.question);
        if (!question || mounted.has(card)) continue;
        mounted.add(card);
        // A choice may have been clicked before the script arrived.
        const early = [...card.querySelectorAll("input")].find((input) => input.checked !== input.defaultChecked);
        const picks = [...card.querySelectorAll("input")].filter((input) => input.checked);
        untracked(() => {
          const answer = computed(() => answerTo(question.key)?.answer);
          mountQuestion(card, question, answer, (next) => saveAnswer(question.key, next));
          if (!early) return;
          for (const input of picks) input.checked = true;
          early.dispatchEvent(new Event("change"));
        });
      }
    }
  });
}

function tickOf(box: Element) {
  const block = Number(box.closest<HTMLElement>("[data-b]")?.dataset.b);
  return onThisDocument.value.find((each) => !each.round && each.detail?.task && spanOf(each)?.from.block === block);
}

export function watchTasks(): void {
  article.addEventListener("change", ({ target: box }) => {
    const block = box instanceof HTMLInputElement && box.matches("[data-task]") && box.closest("[data-b]");
    if (!block) return;
    const tick = tickOf(box);
    const text = box.defaultChecked ? "Mark as not completed" : "Mark as completed";
    if (tick) removeComment(tick.id, { quietly: true });
    else addComment({ ...about(spanOfBlock(block), textOf(block)), kind: "comment", text, detail: { task: true } });
  });
  effect(() => {
    for (const chunk of readyChunks.value.values()) {
      for (const box of chunk.querySelectorAll<HTMLInputElement>("input[data-task]")) {
        box.checked = box.defaultChecked !== (tickOf(box) !== undefined);
      }
    }
  });
}
