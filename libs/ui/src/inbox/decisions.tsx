import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { saveFile } from "../design/download";
import { toastError } from "../design/toast";
import { post, read, useRead, withQuery } from "./api";
import { confirmThen } from "./confirm";
import { linkTo, place } from "./place";
import { latest } from "./rows";
import type { Decision } from "./types";
import { When } from "./when";

interface Decisions {
  decisions: Decision[];
  waiting: { question_id: string; thread_id: string; project_id: string; prompt: string; state: string }[];
}

const nameOf = (project: string) => latest.value?.projects.find(({ id }) => id === project)?.name;

export function DecisionsPage({ project }: { project: string }) {
  const { data, error } = useRead<Decisions>(withQuery("decisions", { project }));
  const wanted = place.value.decision;
  useLayoutEffect(
    () => document.getElementById(wanted ?? "")?.scrollIntoView({ block: "center" }),
    [wanted, data === undefined],
  );
  const { decisions = [], waiting = [] } = data ?? {};
  const exportAll = async () =>
    saveFile("decisions.md", (await read<{ markdown: string }>(withQuery("decisions/export", { project }))).markdown);
  const section = (title: string, members: Decision[]) =>
    members.length > 0 && (
      <section aria-label={title}>
        <h2>{title}</h2>
        {members.toReversed().map((each) => (
          <DecisionView
            key={each.id}
            decision={each}
            successor={decisions.find(({ id }) => id === each.replacement_id)}
          />
        ))}
      </section>
    );
  return (
    <main class="page scrolls">
      <header class="row">
        <h1 class="grow">Decisions{nameOf(project) && ` in ${nameOf(project)}`}</h1>
        <button
          type="button"
          class="button"
          disabled={decisions.length === 0}
          onClick={() => exportAll().catch(toastError)}
        >
          Export as markdown
        </button>
      </header>
      {(error || (data && decisions.length + waiting.length === 0)) && (
        <p class="soft">
          {error ?? "Nothing has been decided yet. Turn on the switch of a question card to keep your answer here."}
        </p>
      )}
      {waiting.length > 0 && (
        <section aria-label="Waiting">
          <h2>Waiting</h2>
          {waiting.map((each) => (
            <p key={each.question_id} class="decision row">
              <a class="grow" href={linkTo({ thread: each.thread_id })}>
                {each.prompt}
              </a>
              {each.state === "picked" && <span class="tag amber">Not sent</span>}
              <span class="soft">{nameOf(each.project_id)}</span>
            </p>
          ))}
        </section>
      )}
      {section(
        "Settled",
        decisions.filter(({ state }) => state === "current"),
      )}
      {section(
        "Replaced or retired",
        decisions.filter(({ state }) => state !== "current"),
      )}
    </main>
  );
}

function DecisionView({ decision, successor }: { decision: Decision; successor?: Decision }) {
  const { id, text, reason, state, version, source } = decision;
  const editing = useSignal(false);
  const retire = () =>
    confirmThen("Retire this decision?", `Agents will no longer be told: ${text}`, "Retire", () =>
      post(`decisions/${id}/retire`, { version }),
    );
  const replace = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    post(`decisions/${id}/replace`, { version, ...Object.fromEntries(new FormData(event.currentTarget)) }).catch(
      toastError,
    );
  };
  return (
    <article id={id} class={`decision ${state}`} aria-current={place.value.decision === id}>
      <p class="wording">{text}</p>
      {reason && <p class="soft">{reason}</p>}
      {successor && <p>Replaced by: {successor.text}</p>}
      <div class="row">
        <span class="soft">
          {nameOf(decision.project_id)} ·{" "}
          {source.kind === "agent" ? (source.agent?.name ?? source.agent?.host ?? "An agent") : "You"}
        </span>
        <When at={decision.created_at} />
        {source.thread_id && <a href={linkTo({ thread: source.thread_id })}>Thread</a>}
        <span class="grow" />
        {state === "current" ? (
          <>
            <button
              type="button"
              class="button small quiet"
              aria-expanded={editing.value}
              onClick={() => (editing.value = !editing.value)}
            >
              Replace
            </button>
            <button type="button" class="button small quiet" onClick={retire}>
              Retire
            </button>
          </>
        ) : (
          <span class="tag">{state}</span>
        )}
      </div>
      {state === "current" && (
        <form hidden={!editing.value} onSubmit={replace}>
          <textarea class="field" name="text" aria-label="New decision" defaultValue={text} required />
          <input class="field" name="reason" aria-label="Reason" placeholder="Reason" />
          <button type="submit" class="button primary">
            Save new decision
          </button>
        </form>
      )}
    </article>
  );
}
