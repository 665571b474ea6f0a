import { effect, signal } from "@preact/signals";
import { MessageSquarePlus, PanelLeft, SquareArrowOutUpRight } from "lucide-preact";
import { createRef, render } from "preact";
import { byId } from "../design/mount";
import type { DiffFile } from "../diff/file";
import { DiffList } from "../diff/list";
import type { DiffModel } from "../diff/model";
import { FileTree } from "../diff/tree";
import { call } from "../session/api";
import { Apart } from "./apart";
import { Banners, Tools } from "./bars";
import { notes } from "./card";
import { commentOn, commentOnFile } from "./comments";
import { pickComparison } from "./comparisons";
import { failure, model, narrow, report, rowsPainted, state, viewport, wrap } from "./state";
import { toggleViewed, viewedMarks } from "./viewed";
import { openInEditor, stagingOf, toggleStaged } from "./workspace";

export const filterField = createRef<HTMLInputElement>();
export const treeOpen = signal(!narrow.peek());

export function toggleTree(): void {
  treeOpen.value = !treeOpen.value;
}

/** Takes over from the server's first screen, once there is something to show in its place. */
export function mountPage(): void {
  const root = byId("review");
  let mounted = false;
  effect(() => {
    if (mounted || !(model.value || failure.value)) return;
    mounted = true;
    const scrolled = root.querySelector(".diff-scroller")?.scrollTop ?? 0;
    root.replaceChildren();
    render(<Page />, root);
    requestAnimationFrame(() => {
      root.querySelector(".diff-scroller")?.scrollBy(0, scrolled);
      setTimeout(() => {
        rowsPainted.value = true;
      });
    });
    call("POST", "opened").catch(report);
  });
  effect(() => {
    void viewedMarks.value;
    model.value?.refreshViewed();
  });
  effect(() => {
    treeOpen.value = !narrow.value;
  });
}

export function TreeButton() {
  return (
    <button
      type="button"
      class="button quiet icon"
      aria-label="Files"
      title="Files"
      aria-expanded={treeOpen.value}
      onClick={toggleTree}
    >
      <PanelLeft />
    </button>
  );
}

function Page() {
  const shown = model.value;
  if (!shown) return <Nothing title="The diff could not be loaded">{failure.value}</Nothing>;
  return (
    <>
      <Tools model={shown} />
      <Banners model={shown} />
      <div class="review-body">
        {treeOpen.value && <Files model={shown} />}
        <Changes key={shown.api.id} model={shown} />
        <Apart />
      </div>
    </>
  );
}

function Files({ model }: { model: DiffModel }) {
  if (!rowsPainted.value) return <div class="review-files" />;
  const badge = (file: DiffFile) => {
    const staging = stagingOf(file);
    return (
      staging && staging !== "unstaged" && <span class={`review-staging ${staging}`} title={STAGING_WORDS[staging]} />
    );
  };
  return (
    <div class="review-files open">
      <FileTree
        model={model}
        notes={notes.value}
        badge={badge}
        filterRef={filterField}
        onOpen={() => narrow.value && toggleTree()}
      />
    </div>
  );
}

const STAGING_WORDS = { untracked: "Untracked", partly: "Partly staged", staged: "Staged" };

function Changes({ model }: { model: DiffModel }) {
  void model.listChanges.value;
  if (model.files.length) {
    const tools = (file: DiffFile) => <FileTools model={model} file={file} viewed={file.viewed} />;
    return (
      <DiffList
        model={model}
        wrap={wrap.value}
        notes={notes.value}
        tools={tools}
        onPick={commentOn}
        viewportRef={viewport}
      />
    );
  }
  const { rounds, label } = state.value;
  return (
    <Nothing title="No changes">
      {rounds.from ? "Nothing changed between these rounds." : `${label.replaceAll("`", "")}: nothing to show.`}
    </Nothing>
  );
}

function Nothing({ title, children }: { title: string; children?: string }) {
  return (
    <div class="review-nothing">
      <h2>{title}</h2>
      <p class="soft">{children}</p>
      {model.value && (
        <button type="button" class="button" onClick={pickComparison}>
          Compare something else
        </button>
      )}
    </div>
  );
}

function FileTools({ model, file, viewed }: { model: DiffModel; file: DiffFile; viewed: boolean }) {
  const staging = stagingOf(file);
  return (
    <>
      {staging && (
        <button
          type="button"
          class="button quiet small review-roomy"
          title="Stage or unstage (a)"
          onClick={() => toggleStaged(file)}
        >
          {{ staged: "Unstage", partly: "Stage the rest", unstaged: "Stage", untracked: "Stage" }[staging]}
        </button>
      )}
      {state.value.repository && file.summary.status !== "deleted" && (
        <button
          type="button"
          class="button quiet small icon review-roomy"
          aria-label="Open in editor"
          title="Open in editor (O)"
          onClick={() => openInEditor(file.path)}
        >
          <SquareArrowOutUpRight />
        </button>
      )}
      <button
        type="button"
        class="button quiet small icon"
        aria-label="Comment on this file"
        title="Comment on this file (C)"
        onClick={() => commentOnFile(file)}
      >
        <MessageSquarePlus />
      </button>
      <label class="button small review-viewed" title="Viewed (v)">
        <input type="checkbox" checked={viewed} onChange={() => toggleViewed(model, file)} />
        Viewed
      </label>
    </>
  );
}
