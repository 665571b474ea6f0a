import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { Ref } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { picksOf } from "./answer";
import { type Answer, LIMITS, type Question } from "./types";

interface Props {
  question: Question;
  answer: ReadonlySignal<Answer | undefined>;
  /** The name that the card's inputs share. */
  group: string;
  edit: (change: Partial<Answer>) => void;
  clear: () => void;
}

/** The part of a card that the server leaves empty: Other or free text, the note, and the buttons. */
export function Controls(props: Props) {
  const { question, edit, clear } = props;
  const answer = props.answer.value;
  const noteOpen = useSignal(false);
  const note = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (noteOpen.value) note.current?.focus();
  }, [noteOpen.value]);
  const showNote = noteOpen.value || Boolean(answer?.note);

  return (
    <>
      {question.kind === "text" ? (
        <Field
          label="Your answer"
          value={answer?.text}
          limit={LIMITS.text}
          onText={(text) => edit({ text, skipped: false })}
        />
      ) : (
        <Other {...props} />
      )}
      {showNote && (
        <div class="question-note">
          <span aria-hidden="true">Note</span>
          <Field
            label="Note"
            field={note}
            value={answer?.note}
            limit={LIMITS.note}
            onText={(text) => {
              noteOpen.value = true;
              edit({ note: text });
            }}
          />
        </div>
      )}
      <div class="question-actions">
        {question.kind === "text" && question.suggested && !answer?.text && (
          <button type="button" class="button small" onClick={() => edit({ text: question.suggested, skipped: false })}>
            Use recommendation
          </button>
        )}
        {!showNote && (
          <button type="button" class="button small quiet" onClick={() => (noteOpen.value = true)}>
            Add note
          </button>
        )}
        <button
          type="button"
          class="button small quiet"
          aria-pressed={answer?.skipped === true}
          onClick={() => edit({ skipped: !answer?.skipped })}
        >
          {answer?.skipped ? "Skipped" : "Skip"}
        </button>
        {answer && (
          <button
            type="button"
            class="button small quiet"
            onClick={() => {
              noteOpen.value = false;
              clear();
            }}
          >
            Clear
          </button>
        )}
      </div>
    </>
  );
}

function Other({ question, answer, group, edit }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const other = answer.value?.other;
  // Picking a choice instead leaves the words in the field, one click from being the answer again.
  const setAside = useRef("");
  if (other) setAside.current = other;
  else if (!answer.value) setAside.current = "";

  const single = question.kind === "single";
  const answerWith = (text: string) =>
    edit({ other: text, skipped: false, selected: single ? [] : picksOf(question, answer.value) });
  return (
    <div class="choice other">
      <input
        type={single ? "radio" : "checkbox"}
        name={group}
        aria-label="Other"
        checked={Boolean(other) && !answer.value?.skipped}
        onChange={(event) => answerWith(event.currentTarget.checked ? setAside.current : "")}
        onPointerUp={() => field.current?.focus()}
      />
      <Field
        label="Other answer"
        field={field}
        value={setAside.current}
        limit={LIMITS.other}
        onText={(text) => {
          setAside.current = text;
          answerWith(text);
        }}
      />
    </div>
  );
}

interface FieldProps {
  label: string;
  value: string | undefined;
  limit: number;
  onText: (text: string) => void;
  field?: Ref<HTMLTextAreaElement>;
}

/** Text over the limit is kept in the draft like any other. Only sending it is refused. */
function Field({ label, value = "", limit, onText, field }: FieldProps) {
  const excess = [...value].length - limit;
  return (
    <div class="grow">
      <textarea
        ref={field}
        class="field"
        rows={1}
        aria-label={label}
        aria-invalid={excess > 0}
        placeholder={`${label}…`}
        value={value}
        onInput={(event) => onText(event.currentTarget.value)}
      />
      {excess > 0 && (
        <p class="question-error" role="alert">
          Too long to send: {excess.toLocaleString()} over the limit of {limit.toLocaleString()} characters.
        </p>
      )}
    </div>
  );
}
