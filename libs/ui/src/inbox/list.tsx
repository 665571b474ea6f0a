import { ChevronDown, ChevronRight } from "lucide-preact";
import { counted, grouped } from "../design/words";
import { linkTo, place, project, query } from "./place";
import { arrivals, drawn, latest, quietOpen, rearrange, sections, showMore } from "./rows";
import { Hits, SearchField } from "./search";
import type { Row } from "./types";
import { When } from "./when";

export function ThreadList() {
  const scope = latest.value?.projects.find(({ id }) => id === project.value)?.name ?? "your Inbox";
  return (
    <section class="threads" aria-label="Threads">
      <SearchField />
      <div class="arrivals" role="status">
        {arrivals.value > 0 && (
          <button type="button" class="button primary small" title="Show them (u)" onClick={rearrange}>
            {arrivals.value} new in {scope}
          </button>
        )}
      </div>
      <div class="scrolls">{query.value.trim() ? <Hits /> : <Sections />}</div>
    </section>
  );
}

function Sections() {
  if (sections.value?.length === 0) return <p class="empty">No threads here.</p>;
  return sections.value?.map(({ id, label, threads, total }) => {
    const open = id !== "quiet" || quietOpen.value;
    const title = [label, <span key="total">{grouped(total)}</span>];
    return (
      <section key={id} class={`section ${id}`} aria-label={label}>
        <h2>
          {id === "quiet" ? (
            <button type="button" aria-expanded={open} onClick={() => (quietOpen.value = !open)}>
              {title}
              {open ? <ChevronDown /> : <ChevronRight />}
            </button>
          ) : (
            title
          )}
        </h2>
        {open && drawn(threads).map((row) => <ThreadRow key={row.thread_id} row={row} />)}
        {open && total > threads.length && (
          <button type="button" class="button quiet small more" onClick={showMore}>
            Show more
          </button>
        )}
      </section>
    );
  });
}

function ThreadRow({ row }: { row: Row }) {
  const { open, picked, holds_up: held } = row.questions;
  return (
    <a
      class={row.unseen > 0 && row.unread ? "entry unseen" : "entry"}
      href={linkTo({ thread: row.thread_id })}
      aria-current={place.value.thread === row.thread_id}
    >
      <span class="row">
        <span class="grow soft">
          {row.project.name} · {row.agent}
        </span>
        <When at={row.last_at} />
      </span>
      <span class="row">
        <span class="grow subject">{row.subject}</span>
        {open > 0 && <span class="tag accent">{counted(open, "question")}</span>}
        {open === 0 && picked > 0 && <span class="tag amber">Not sent</span>}
        {open + picked === 0 && (row.resolved_at || row.sent) && (
          <span class="tag">{row.resolved_at ? "Resolved" : row.sent?.checked_at ? "Delivered" : "Saved"}</span>
        )}
      </span>
      {held.length > 0 && <span class="soft line">Holds up: {held.join("; ")}</span>}
    </a>
  );
}
