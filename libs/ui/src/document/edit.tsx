// Editing the source directly. The agent gets the difference; the file itself is not touched.
import { addComment, changeComment, checkpoint, findComment, removeComment } from "../comments/store";
import { Dialog, openDialog } from "../design/dialog";
import { isModEnter } from "../design/keys";
import { toastError } from "../design/toast";
import { get } from "../session/api";
import { boot } from "../session/boot";
import { onThisDocument } from "./places";
import { article, view } from "./view";

interface Edited {
  revision: string;
  edited: string;
}

const textAt = async (route: string, query?: Record<string, string>) =>
  (await get<{ text: string }>(route, query)).text;

export async function editText(): Promise<void> {
  const { path, embedded } = view.value;
  if (embedded?.frame === "app") return;
  const existing = onThisDocument.value.find((each) => each.kind === "edit" && !each.round);
  const queued = existing?.selection as Edited | undefined;
  const revision = queued?.revision ?? existing?.edit?.from ?? view.value.revision;
  try {
    const original = await textAt("source", { path, revision });
    const text = queued?.edited ?? (existing?.edit ? await textAt(`texts/${existing.edit.to}`) : original);
    if (existing) checkpoint(existing.id);
    let id = existing?.id;
    const save = (edited: string) => {
      const selection: Edited = { revision, edited };
      if (edited === original) removeComment(id ?? "", { quietly: true });
      else if (id && findComment(id)) changeComment(id, { selection });
      else id = addComment({ kind: "edit", path: path || undefined, selection });
    };
    const caret = caretAtReadingPlace(text);
    openDialog((close) => <SourceEditor {...{ text, caret, save, close }} />);
  } catch (error) {
    toastError(error);
  }
}

/** Blocks are numbered by their byte offset in the source. */
function caretAtReadingPlace(text: string): number {
  const blocks = [...article.querySelectorAll<HTMLElement>(".chunk:not([data-pending]) [data-b]")];
  const block =
    article.querySelector<HTMLElement>(".picked") ?? blocks.find((each) => each.getBoundingClientRect().top > 60);
  return new TextDecoder().decode(new TextEncoder().encode(text).slice(0, Number(block?.dataset.b ?? 0))).length;
}

interface Props {
  text: string;
  caret: number;
  save: (edited: string) => void;
  close: () => void;
}

function SourceEditor({ text, caret, save, close }: Props) {
  const footer = (
    <>
      <span class="grow soft">Saved as you type. {boot.agent} gets your changes as a diff.</span>
      <button type="button" class="button primary" onClick={close}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title="Edit the text" close={close} footer={footer} wide>
      <textarea
        ref={(field) => field?.setSelectionRange(caret, caret)}
        class="source-editor"
        aria-label="Source"
        spellcheck={false}
        data-autofocus
        defaultValue={text}
        onInput={(event) => save(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (!isModEnter(event)) return;
          event.preventDefault();
          close();
        }}
      />
    </Dialog>
  );
}
