// The list of plans. The server searches and renders it; more rows are fetched as the end comes near.
import { effect, signal } from "@preact/signals";
import { byId } from "../design/mount";
import { toastError } from "../design/toast";
import { counted } from "../design/words";
import { get } from "../session/api";
import { boot } from "../session/boot";
import { connection } from "../session/live";

const TYPING_MS = 150;
const STATUSES = { "": "All", approved: "Approved", denied: "Denied" };

const typed = signal("");
const status = signal("");
/** The search that the rows on screen answer. */
export const listed = signal({ q: "", status: "", total: (boot.data as { total: number }).total });
let latest = 0;
let typingTimer = 0;
let loading: Promise<void> | undefined;

const rows = () => [...byId("plans").children] as HTMLAnchorElement[];
const fetchRows = (q: string, status: string, from: number) =>
  get<{ html: string; total: number }>("archive/rows", { q, status, from: String(from) });

async function search(): Promise<void> {
  clearTimeout(typingTimer); // or it would overtake the search that Enter waits for
  const [q, only, request] = [typed.peek(), status.peek(), ++latest];
  if (q === listed.peek().q && only === listed.peek().status) return;
  const { html, total } = await fetchRows(q, only, 0);
  if (request !== latest) return;
  byId("plans").innerHTML = html;
  byId("plans").scrollTop = 0;
  listed.value = { q, status: only, total };
}

function loadMore(): Promise<void> | undefined {
  const before = listed.peek();
  if (rows().length >= before.total) return;
  loading ??= fetchRows(before.q, before.status, rows().length)
    .then(({ html }) => {
      if (listed.peek() === before) byId("plans").insertAdjacentHTML("beforeend", html);
    }, toastError)
    .finally(() => {
      loading = undefined;
    });
  return loading;
}

export function markCurrent(filename: string): void {
  for (const row of rows()) row.ariaCurrent = decodeURIComponent(row.hash.slice(1)) === filename ? "page" : null;
}

/** Opens the next or the previous plan in the list. */
export async function step(by: 1 | -1): Promise<void> {
  const current = rows().findIndex((row) => row.ariaCurrent);
  if (current + by >= rows().length) await loadMore();
  const row = rows()[current < 0 ? 0 : current + by];
  row?.focus();
  row?.click();
}

export function watchList(): void {
  const list = byId("plans");
  list.addEventListener("scroll", () => list.scrollHeight - list.scrollTop < 3 * list.clientHeight && loadMore());
  effect(() => {
    typed.value;
    status.value;
    if (connection.value === "offline") return;
    typingTimer = window.setTimeout(() => search().catch(toastError), TYPING_MS);
    return () => clearTimeout(typingTimer);
  });
}

export const focusSearch = () => (byId("search") as HTMLInputElement).select();

export function Filters() {
  const { q, status: only, total } = listed.value;
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    search().then(() => {
      rows()[0]?.focus();
      rows()[0]?.click();
    }, toastError);
  };
  return (
    <>
      <input
        id="search"
        class="field"
        type="search"
        placeholder="Search plans and feedback"
        aria-label="Search plans and feedback"
        value={typed.value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        onKeyDown={onKeyDown}
      />
      <div class="row">
        {Object.entries(STATUSES).map(([value, label]) => (
          <button
            key={value}
            type="button"
            class="button quiet small"
            aria-pressed={status.value === value}
            onClick={() => {
              status.value = value;
            }}
          >
            {label}
          </button>
        ))}
        <span class="soft grow" role="status">
          {q !== typed.value || only !== status.value
            ? "Searching…"
            : total
              ? counted(total, "plan")
              : "No plan matches"}
        </span>
      </div>
    </>
  );
}
