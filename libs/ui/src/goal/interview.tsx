import { useEffect, useRef } from "preact/hooks";
import type { Shortcut } from "../design/keys";
import { enhance } from "../prose/enhance";
import { bundle, enter, type Question, type Reply, replyTo, useEntry } from "./entries";
import { focusedIndex, Remark } from "./parts";

const { questions } = bundle;

const isAnswered = ({ selected, text }: Reply) => selected.length > 0 || text.trim() !== "";
const recommends = (question: Question) =>
  Boolean(question.recommendedOptionIds?.length || (question.takesText && question.recommendedAnswer));

function choose(question: Question, id: string): void {
  const { selected } = replyTo(question);
  const others = question.multiple ? selected.filter((each) => each !== id) : [];
  enter(question, { selected: selected.includes(id) ? others : [...others, id], skipped: false });
}

function takeRecommendation(question: Question): void {
  const ids = question.recommendedOptionIds ?? [];
  if (isAnswered(replyTo(question)) || !recommends(question)) return;
  const answer = ids.length
    ? { selected: question.multiple ? ids : ids.slice(0, 1) }
    : { text: question.recommendedAnswer };
  enter(question, { ...answer, skipped: false });
}

function toggleSkipped(question: Question): void {
  const reply = replyTo(question);
  if (!isAnswered(reply)) enter(question, { skipped: !reply.skipped });
}

function onFocused(run: (question: Question) => void) {
  return () => {
    const question = questions[focusedIndex()];
    if (question) run(question);
  };
}

export const interview = {
  noun: "question",
  progress: () => `${questions.filter((each) => isAnswered(replyTo(each))).length} of ${questions.length} answered`,
  shortcuts: [
    { keys: "r", does: "Use the recommendation", run: onFocused(takeRecommendation) },
    { keys: "s", does: "Skip", run: onFocused(toggleSkipped) },
    ...Array.from({ length: 9 }, (_, i) => ({
      keys: String(i + 1),
      does: i === 0 ? "Choose the first option, and so on to 9" : undefined,
      run: onFocused((question) => question.options?.[i] && choose(question, question.options[i].id)),
    })),
  ] satisfies Shortcut[],
  Items: () => (
    <>
      {questions.map((question, index) => (
        <Card key={question.key} question={question} index={index} />
      ))}
    </>
  ),
};

function Card({ question, index }: { question: Question; index: number }) {
  const reply = useEntry(() => replyTo(question));
  const answered = isAnswered(reply);
  const skipped = reply.skipped && !answered;
  const description = useRef<HTMLDivElement>(null);
  useEffect(() => void (description.current && enhance(description.current)), []);
  const kind = [
    `Question ${index + 1}`,
    question.required && "required",
    question.multiple && "choose any",
    skipped && "skipped",
  ];
  const textLabel = question.options?.length ? "Or in your own words" : "Your answer";
  return (
    <section
      class={skipped ? "question skipped" : "question"}
      aria-labelledby={question.key}
      tabIndex={-1}
      data-index={index}
    >
      <p class="question-kind">{kind.filter(Boolean).join(" · ")}</p>
      <h2 id={question.key} class="question-prompt">
        {question.prompt}
      </h2>
      <div ref={description} class="prose" dangerouslySetInnerHTML={{ __html: question.descriptionHtml }} />
      {question.options?.map(({ id, label, description }) => (
        <label key={id} class="choice">
          <input
            type={question.multiple ? "checkbox" : "radio"}
            name={question.key}
            checked={reply.selected.includes(id)}
            onChange={() => choose(question, id)}
          />
          <span class="choice-text">
            <span class="choice-label">{label}</span>
            {description && <span class="choice-why">{description}</span>}
          </span>
          {question.recommendedOptionIds?.includes(id) && <span class="tag accent">Recommended</span>}
        </label>
      ))}
      {question.takesText && (
        <textarea
          class="field"
          aria-label={textLabel}
          placeholder={textLabel}
          value={reply.text}
          onInput={(event) => enter(question, { text: event.currentTarget.value, skipped: false })}
        />
      )}
      {question.recommendedAnswer && <p class="question-recommendation">Recommended: {question.recommendedAnswer}</p>}
      <div class="question-actions">
        {!answered && recommends(question) && (
          <button type="button" class="button small" onClick={() => takeRecommendation(question)}>
            Use the recommendation
          </button>
        )}
        {!answered && (
          <button
            type="button"
            class="button quiet small"
            aria-pressed={skipped}
            onClick={() => toggleSkipped(question)}
          >
            Skip
          </button>
        )}
        {reply.selected.length > 0 && (
          <button type="button" class="button quiet small" onClick={() => enter(question, { selected: [] })}>
            Clear the choice
          </button>
        )}
        <Remark label="Note" value={reply.note} onChange={(note) => enter(question, { note })} />
      </div>
    </section>
  );
}
