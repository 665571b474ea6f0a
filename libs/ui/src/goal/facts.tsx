import { signal } from "@preact/signals";
import { Check } from "lucide-preact";
import type { Shortcut } from "../design/keys";
import { counted } from "../design/words";
import { bundle, enter, type Fact, useEntry, verdictOn } from "./entries";
import { focusedIndex, Remark } from "./parts";

const { facts } = bundle;
const showsSettled = signal(false);

const kept = () => facts.filter((fact) => !verdictOn(fact).removed);

function toggle(fact: Fact | undefined, what: "accepted" | "removed" | "automatedVerification"): void {
  if (fact && (what === "removed" || !verdictOn(fact).removed)) enter(fact, { [what]: !verdictOn(fact)[what] });
}

const undecided = () => kept().filter((fact) => !verdictOn(fact).accepted);

function acceptAll(): void {
  for (const fact of undecided()) enter(fact, { accepted: true });
}

export const factList = {
  noun: "fact",
  progress: () => `${kept().length - undecided().length} of ${kept().length} accepted`,
  shortcuts: [
    { keys: "a", does: "Accept", run: () => toggle(facts[focusedIndex()], "accepted") },
    { keys: "x", does: "Remove or restore", run: () => toggle(facts[focusedIndex()], "removed") },
    { keys: "v", does: "Verify automatically", run: () => toggle(facts[focusedIndex()], "automatedVerification") },
    { keys: "A", does: "Accept all", run: acceptAll },
  ] satisfies Shortcut[],
  Items: () => {
    const shown = (fact: Fact) => showsSettled.value || !fact.settled;
    return (
      <>
        <Tools />
        {!facts.some(shown) && <p class="lead">No fact is left to decide. Submit to go on.</p>}
        {facts.map((fact, index) => shown(fact) && <Card key={fact.key} fact={fact} index={index} />)}
      </>
    );
  },
};

function Tools() {
  const settled = facts.filter((fact) => fact.settled).length;
  const flip = () => {
    showsSettled.value = !showsSettled.value;
  };
  return (
    <div class="row fact-tools">
      <button type="button" class="button" disabled={undecided().length === 0} onClick={acceptAll}>
        Accept all
      </button>
      {settled > 0 && (
        <button type="button" class="button quiet" aria-pressed={showsSettled.value} onClick={flip}>
          Show {counted(settled, "settled fact")}
        </button>
      )}
    </div>
  );
}

function Card({ fact, index }: { fact: Fact; index: number }) {
  const { text, accepted, removed, comment, automatedVerification } = useEntry(() => verdictOn(fact));
  const state = removed ? "removed" : accepted ? "accepted" : "";
  const before = text === fact.text ? fact.previousText : fact.text;
  return (
    <section class={`question fact ${state}`} aria-label={`Fact ${index + 1}`} tabIndex={-1} data-index={index}>
      <p class="question-kind">{[`Fact ${index + 1}`, state].filter(Boolean).join(" · ")}</p>
      <textarea
        class="field wording"
        aria-label="Wording"
        rows={2}
        readOnly={removed}
        value={text}
        onInput={(event) => enter(fact, { text: event.currentTarget.value })}
      />
      {before && before !== text && <p class="question-recommendation">Was: {before}</p>}
      <div class="question-actions">
        <button
          type="button"
          class={state === "accepted" ? "button small approve" : "button small"}
          aria-pressed={state === "accepted"}
          disabled={removed}
          onClick={() => toggle(fact, "accepted")}
        >
          <Check />
          Accept
        </button>
        <button type="button" class="button quiet small" onClick={() => toggle(fact, "removed")}>
          {removed ? "Restore" : "Remove"}
        </button>
        <Remark label="Comment" value={comment} onChange={(comment) => enter(fact, { comment })} />
        <label class="verify">
          <input
            type="checkbox"
            checked={automatedVerification}
            disabled={removed}
            onChange={() => toggle(fact, "automatedVerification")}
          />
          Verify automatically
          {fact.recommendedAutomatedVerification && <span class="tag accent">Recommended</span>}
        </label>
      </div>
    </section>
  );
}
