// The rows above the diff: what is compared, and what the reviewer should know.
import { ChevronDown, FolderGit2, GitBranch, GitCommitHorizontal, GitCompareArrows } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { createRef } from "preact";
import { baseName, counted } from "../design/words";
import type { DiffModel } from "../diff/model";
import { DiffSearch } from "../diff/search";
import { Counts } from "../diff/section";
import { goToNextOpen } from "../rounds/actions";
import { earlierComments, RoundSummary } from "../rounds/summary";
import { boot } from "../session/boot";
import { nameOfRounds, pickBase, pickCommit, pickComparison, pickWorktree, toggleSinceLastReview } from "./comparisons";
import { ViewMenu } from "./options";
import { busy, changeView, refresh, report, state } from "./state";
import { changedOnDisk } from "./workspace";

export const searchField = createRef<HTMLInputElement>();

export function Tools({ model }: { model: DiffModel }) {
  const { name, label, base, usesBase, rounds, repository, worktree } = state.value;
  const button = (title: string, run: () => void, icon: ComponentChildren, text: string, secondary = true) => (
    <button
      type="button"
      class={secondary ? "button small quiet" : "button small"}
      title={title}
      disabled={busy.value}
      onClick={run}
    >
      {icon}
      <span class={secondary ? "when-wide" : undefined}>{text}</span>
      {!secondary && <ChevronDown />}
    </button>
  );
  return (
    <div class="review-tools" aria-busy={busy.value}>
      {repository || boot.round > 1 ? (
        button(
          `${label.replaceAll("`", "")} (b)`,
          pickComparison,
          <GitCompareArrows />,
          rounds.from ? nameOfRounds(rounds) : name,
          false,
        )
      ) : (
        <span class="soft">{name}</span>
      )}
      {repository && [
        button("Choose the base (B)", pickBase, <GitBranch />, usesBase && !rounds.from ? `Base: ${base}` : "Base"),
        button("Show one commit", pickCommit, <GitCommitHorizontal />, "Commits"),
        button("Choose a work tree", pickWorktree, <FolderGit2 />, worktree ? `Work tree: ${worktree}` : "Work trees"),
      ]}
      <span class="grow" />
      <Totals model={model} />
      <DiffSearch model={model} inputRef={searchField} onError={report} />
      <ViewMenu />
    </div>
  );
}

function Totals({ model }: { model: DiffModel }) {
  void model.listChanges.value;
  const sum = (count: (file: DiffModel["files"][number]) => number) =>
    model.files.reduce((total, file) => total + count(file), 0);
  if (!model.files.length) return null;
  return (
    <span class="review-totals soft">
      {sum((file) => Number(file.viewed))} of {counted(model.files.length, "file")} viewed
      {model.complete.value ? (
        <Counts added={sum((file) => file.summary.added)} removed={sum((file) => file.summary.removed)} />
      ) : (
        " · reading…"
      )}
    </span>
  );
}

export function Banners({ model }: { model: DiffModel }) {
  const { behind, base, notice, rounds } = state.value;
  const changed = changedOnDisk.value;
  void model.listChanges.value;
  const unasked = model.files.reduce((total, file) => total + (file.summary.flags ?? 0), 0);
  const action = (label: string, run: () => void) => (
    <button type="button" class="button small" disabled={busy.value} onClick={run}>
      {label}
    </button>
  );
  return (
    <div role="status">
      {boot.round > 1 && (
        <div class="review-banner">
          <span class="grow">
            <strong>
              <RoundSummary />
            </strong>{" "}
            {unasked > 0 && <span class="tag amber">{counted(unasked, "change")} without a comment</span>} {notice}
          </span>
          {earlierComments.value.length > 0 && action("Go through them", goToNextOpen)}
          <span class="review-roomy">
            {action(rounds.from ? "Show all changes" : "Since my last review", toggleSinceLastReview)}
          </span>
        </div>
      )}
      {changed.length > 0 && (
        <div class="review-banner warning">
          <span class="grow">
            The work tree has changed: {changed.slice(0, 3).map(baseName).join(", ")}
            {changed.length > 3 && ` and ${changed.length - 3} more`}.
          </span>
          {action("Refresh", refresh)}
        </div>
      )}
      {behind && (
        <div class="review-banner warning">
          <span class="grow">Your copy of {base} is behind the remote.</span>
          {action(busy.value ? "Fetching…" : "Fetch", () => changeView("fetch-base", {}))}
        </div>
      )}
    </div>
  );
}
