// A question card of a message: libs/markdown draws it, ../questions answers it, and this adds what only the Inbox has.
import { computed, type ReadonlySignal } from "@preact/signals";
import { render } from "preact";
import { toastError } from "../design/toast";
import { mountQuestion } from "../questions/mount";
import { post } from "./api";
import { answerTo, pick, savePicks } from "./picks";
import type { Card, Wording } from "./types";

export const isAnswerable = ({ stored }: Card) => stored.state === "open" || stored.state === "picked";

let savingDecision: Promise<unknown> | undefined;

/** Resolves once the Inbox has all that the cards show, and refuses while one holds more than it can take. */
export async function settleCards(): Promise<void> {
  const overlong = document.querySelector<HTMLElement>(".question [aria-invalid=true]");
  overlong?.focus();
  if (overlong) throw new Error("An answer is over its limit. Shorten it, then send.");
  document.querySelector<HTMLElement>(".card-foot :focus")?.blur(); // which saves its wording
  await Promise.all([savePicks(), savingDecision]);
}

/** Wires the element of a card, and returns the function that undoes it. */
export function mountCard(element: HTMLElement, card: ReadonlySignal<Card>): () => void {
  const { question, lead, tail } = card.peek();
  element.querySelector(".question-prompt")?.insertAdjacentHTML("afterend", lead);
  element.querySelector(".question-controls")?.insertAdjacentHTML("beforebegin", tail);
  element.classList.toggle(
    "tiles",
    question.choices.some((choice) => choice.picture),
  );
  element.tabIndex = -1;

  // A disabled fieldset locks every control of a card that has been sent.
  const lock = document.createElement("fieldset");
  lock.append(...element.childNodes);
  const foot = document.createElement("div");
  element.append(lock, foot);

  const answer = computed(() => answerTo(card.value.stored));
  mountQuestion(element, question, answer, (next) => pick(card.peek().stored, next));
  const stop = card.subscribe((now) => {
    lock.disabled = !isAnswerable(now);
    element.dataset.state = now.stored.state;
    render(<Foot card={now} />, foot);
  });
  return () => {
    stop();
    render(null, foot);
  };
}

function Foot({ card }: { card: Card }) {
  const { stored, wording } = card;
  if (!isAnswerable(card)) {
    return (
      <p class="card-foot row">
        <span class={stored.state === "sent" ? "tag green" : "tag"}>{stored.state === "sent" ? "Sent" : "Closed"}</span>
        {stored.decision_id && <a href={`#decisions=&decision=${stored.decision_id}`}>Recorded as a decision</a>}
      </p>
    );
  }
  const recording = stored.decision_recording ?? stored.decision_on_answer;
  const save = (change: { recording?: boolean; draft?: Wording }) => {
    savingDecision = post(`messages/${stored.message_id}/decision`, { key: stored.key, ...change }).catch(toastError);
  };
  const saveWording = ({ currentTarget }: { currentTarget: HTMLFormElement }) => {
    const fields = new FormData(currentTarget);
    save({ draft: { text: String(fields.get("text")), reason: String(fields.get("reason")) } });
  };
  const field = (name: keyof Wording, label: string) => (
    <input
      class="field"
      name={name}
      aria-label={label}
      defaultValue={stored.decision_draft?.[name] ?? ""}
      placeholder={wording[name] ?? "Your answer, or your own wording"}
    />
  );
  return (
    <div class="card-foot">
      <label class="row">
        <input
          type="checkbox"
          data-recording
          defaultChecked={recording}
          key={recording}
          onChange={(event) => save({ recording: event.currentTarget.checked })}
        />
        Record my answer as a project decision
      </label>
      {recording && (
        <form onChange={saveWording} onSubmit={(event) => event.preventDefault()}>
          {field("text", "Decision")}
          {field("reason", "Reason")}
        </form>
      )}
    </div>
  );
}
