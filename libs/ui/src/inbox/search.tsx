import { useRead, withQuery } from "./api";
import { linkTo, type Place, project, query } from "./place";
import type { Project } from "./types";
import { When } from "./when";

interface Hit {
  kind: "message" | "file" | "decision";
  id: string;
  thread_id: string;
  project: Project;
  title: string;
  at: string;
  excerpt: [string, string, string];
}

export function SearchField() {
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    const first = document.querySelector<HTMLElement>(".threads .entry");
    if (event.key === "Escape") query.value = "";
    else if (event.key === "Enter") first?.click();
    else if (event.key !== "ArrowDown") return;
    event.currentTarget.blur();
    first?.focus();
    event.preventDefault();
  };
  return (
    <search>
      <input
        id="search"
        type="search"
        class="field"
        aria-label="Search"
        placeholder="Search messages, files and decisions"
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </search>
  );
}

function placeOf({ kind, id, thread_id: thread, project }: Hit): Place {
  if (kind === "decision") return { decisions: project.id, decision: id };
  return kind === "file" ? { thread, file: id, version: "sent" } : { thread, message: id };
}

export function Hits() {
  const { data, error } = useRead<{ hits: Hit[] }>(withQuery("search", { q: query.value, project: project.value }));
  if (error || data?.hits.length === 0) return <p class="empty">{error ?? "Nothing holds all of these words."}</p>;
  return data?.hits.map((hit) => (
    <a key={hit.id} class="entry" href={linkTo(placeOf(hit))}>
      <span class="row">
        <span class="grow subject">{hit.title}</span>
        {hit.kind !== "message" && <span class="tag">{hit.kind}</span>}
        <When at={hit.at} />
      </span>
      <span class="soft excerpt">
        {hit.project.name} · {hit.excerpt[0]}
        <mark>{hit.excerpt[1]}</mark>
        {hit.excerpt[2]}
      </span>
    </a>
  ));
}
