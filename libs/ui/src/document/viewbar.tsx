// Above the text: what became of earlier comments, what is compared with what, and the way back from a link.
import { useSignal } from "@preact/signals";
import { ArrowLeft, ChevronDown, ChevronUp, GitCompareArrows, MessageSquarePlus } from "lucide-preact";
import { startComment } from "../comments/store";
import { Dialog, openDialog } from "../design/dialog";
import { toastError } from "../design/toast";
import { counted } from "../design/words";
import { goToNextOpen } from "../rounds/actions";
import { earlierComments, RoundSummary } from "../rounds/summary";
import { get } from "../session/api";
import { boot } from "../session/boot";
import { ChoiceSetting } from "../settings/fields";
import { onlyChanges, stepChange } from "./changes";
import { openDocument, visitDocument } from "./links";
import { inFolder, list, noun, showView, structure, view } from "./view";

export function ViewBar() {
  const { path, revision, against, lastReviewed, isCurrent, notice } = view.value;
  return (
    <>
      <Whereabouts />
      {notice && <div class="row soft">{notice}</div>}
      {earlierComments.value.length > 0 && (
        <div class="row">
          <strong class="grow">
            <RoundSummary />
          </strong>
          <button type="button" class="button small" title="Next comment (])" onClick={goToNextOpen}>
            Go through them
          </button>
        </div>
      )}
      {!isCurrent && (
        <div class="row">
          <span class="grow">This is an earlier version.</span>
          <button type="button" class="button small" onClick={() => openDocument(path)}>
            Show the latest
          </button>
        </div>
      )}
      {against && <Comparison />}
      {!against && isCurrent && !view.value.embedded && lastReviewed && (
        <div class="row">
          <span class="grow soft">{lastReviewed === revision && "Nothing has changed since your last review."}</span>
          {lastReviewed !== revision && (
            <button type="button" class="button quiet small" onClick={toggleChanges}>
              <GitCompareArrows />
              Show changes since my last review
            </button>
          )}
        </div>
      )}
    </>
  );
}

/** Names the document on screen, unless it is the only one. */
function Whereabouts() {
  const { path } = view.value;
  const listed = list?.entries?.find((entry) => (entry.path ?? "") === path);
  const isListed = listed !== undefined || inFolder(path) !== undefined;
  if (!path && !listed) return null;
  const isMessage = listed !== undefined && noun === "message";
  const name = isMessage ? listed.name : [listed?.detail, listed?.name].filter(Boolean).join("/");
  const back = () => (list ? history.back() : visitDocument(""));
  return (
    <div class="row">
      {!isListed && (
        <button type="button" class="button small" onClick={back}>
          <ArrowLeft />
          {list ? "Back" : `Back to the ${noun}`}
        </button>
      )}
      <span class={isListed ? "grow view-path" : "grow soft view-path"}>{name || inFolder(path) || path}</span>
      <button
        type="button"
        class="button quiet small"
        onClick={() => startComment({ kind: "comment", path: path || undefined })}
      >
        <MessageSquarePlus />
        Comment on this {isMessage ? "message" : "file"}
      </button>
    </div>
  );
}

export function toggleChanges(): void {
  showView({ path: view.value.path, against: view.value.against ? "" : "last-review" });
}

function Comparison() {
  const { against, lastReviewed } = view.value;
  const changes = structure.value?.changes;
  const unasked = changes?.filter((each) => each.unasked).length ?? 0;
  return (
    <div class="row">
      <span class="grow">
        {changes && counted(changes.length, "change")}
        {changes && against === lastReviewed && " since your last review"}{" "}
        {unasked > 0 && <span class="tag amber">{unasked} without a comment</span>}
      </span>
      <span class="row view-controls">
        <button
          type="button"
          class="button quiet small icon"
          aria-label="Previous change"
          onClick={() => stepChange(-1)}
        >
          <ChevronUp />
        </button>
        <button type="button" class="button quiet small icon" aria-label="Next change" onClick={() => stepChange(1)}>
          <ChevronDown />
        </button>
        <button
          type="button"
          class="button quiet small"
          aria-pressed={onlyChanges.value}
          onClick={() => {
            onlyChanges.value = !onlyChanges.value;
          }}
        >
          Only changes
        </button>
        <button type="button" class="button quiet small" onClick={toggleChanges}>
          Hide
        </button>
      </span>
    </div>
  );
}

interface Version {
  label: string;
  revision: string;
  time?: string;
}

export function compareVersions(): void {
  get<Version[]>("versions", { path: view.value.path }).then(
    (versions) => openDialog((close) => <VersionPicker versions={versions} close={close} />),
    toastError,
  );
}

function VersionPicker({ versions, close }: { versions: Version[]; close: () => void }) {
  const { path, revision, against } = view.value;
  const to = useSignal(revision);
  const from = useSignal(against || (versions.findLast((each) => each.revision !== revision)?.revision ?? revision));
  const when = (time?: string) =>
    time ? `, ${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}` : "";
  const choices = Object.fromEntries(versions.map((each) => [each.revision, each.label + when(each.time)]));
  const compare = () => {
    close();
    showView({ path, revision: to.value, against: from.value });
  };
  const side = (label: string, chosen: typeof to) => (
    <ChoiceSetting
      label={label}
      value={chosen.value}
      choices={choices}
      save={(value) => {
        chosen.value = value;
      }}
    />
  );
  const footer = (
    <button type="button" class="button primary" disabled={from.value === to.value} onClick={compare}>
      Compare
    </button>
  );
  return (
    <Dialog title="Compare versions" close={close} footer={versions.length > 1 && footer}>
      <div class="settings">
        {versions.length > 1 ? (
          <section>
            {side("From", from)}
            {side("To", to)}
          </section>
        ) : (
          <p class="soft">This is the only version so far. When {boot.agent} revises it, you can compare them here.</p>
        )}
      </div>
    </Dialog>
  );
}
