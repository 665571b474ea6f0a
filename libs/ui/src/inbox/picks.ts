// Saves each pick at once. Until the Inbox has it, it waits here and in local storage.
import { signal } from "@preact/signals";
import { toastError } from "../design/toast";
import { type Answer, LIMITS } from "../questions/types";
import { ApiError } from "../session/api";
import { readStored, writeStored } from "../session/storage";
import { post } from "./api";
import type { StoredQuestion } from "./types";

interface Edit {
  message: string;
  key: string;
  revision: number;
  answer: Answer | null;
}

/** The pause between requests while someone types. */
const TYPING_MS = 250;

const unsaved = signal(readStored<Record<string, Edit>>("localStorage", "inbox-picks") ?? {});
/** What the Inbox last acknowledged, which a thread on screen may not have caught up with. */
const saved = signal<Record<string, StoredQuestion>>({});
let saving: Promise<void> | undefined;

const idOf = (question: StoredQuestion) => `${question.message_id}/${question.key}`;

function newest(question: StoredQuestion): StoredQuestion {
  const acknowledged = saved.value[idOf(question)];
  return acknowledged && acknowledged.revision > question.revision ? acknowledged : question;
}

export const answerTo = (question: StoredQuestion) =>
  (unsaved.value[idOf(question)] ?? newest(question)).answer ?? undefined;

function keep(id: string, edit: Edit | undefined): void {
  const { [id]: _replaced, ...others } = unsaved.peek();
  unsaved.value = edit ? { ...others, [id]: edit } : others;
  writeStored("localStorage", "inbox-picks", unsaved.peek());
}

export function pick(question: StoredQuestion, answer: Answer | undefined): void {
  const { message_id: message, key, revision } = newest(question);
  keep(idOf(question), { message, key, revision, answer: answer ?? null });
  savePicks().catch(toastError);
}

/** Resolves once the Inbox has every pick. */
export function savePicks(): Promise<void> {
  saving ??= saveAll().finally(() => {
    saving = undefined;
  });
  return saving;
}

async function postPicks(message: string, picks: Omit<Edit, "message">[]): Promise<void> {
  const { questions } = await post<{ questions: StoredQuestion[] }>(`messages/${message}/picks`, { questions: picks });
  saved.value = { ...saved.peek(), ...Object.fromEntries(questions.map((each) => [idOf(each), each])) };
}

/** The Inbox would refuse it, so it stays in this browser until it is shortened. */
const isOverlong = (answer: Answer | null) =>
  (answer?.skipped ? (["note"] as const) : (["other", "note", "text"] as const)).some(
    (field) => [...(answer?.[field] ?? "")].length > LIMITS[field],
  );

async function saveAll(): Promise<void> {
  const next = () => Object.entries(unsaved.peek()).find(([, { answer }]) => !isOverlong(answer));
  for (let entry = next(); entry; entry = next()) {
    const [id, { message, ...edit }] = entry;
    let done = false;
    try {
      await postPicks(message, [edit]);
      done = unsaved.peek()[id] === entry[1];
    } catch (error) {
      if (!(error instanceof ApiError) || ![404, 409, 422].includes(error.status)) throw error;
      if (error.code !== "question_revision_conflict") {
        keep(id, undefined);
        throw error;
      }
      // An acknowledgement was lost, or another window picked. This is the person's latest word, so it goes on top.
      await postPicks(message, []);
    }
    const [now, revision] = [unsaved.peek()[id], saved.peek()[id]?.revision];
    keep(id, done || !now || revision === undefined ? undefined : { ...now, revision });
    if (!done) await new Promise((resume) => setTimeout(resume, TYPING_MS));
  }
}
