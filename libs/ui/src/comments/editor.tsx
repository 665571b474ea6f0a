import { ImagePlus, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isModEnter, keyLabel } from "../design/keys";
import { attachImages, attaching } from "./attach";
import { Attachments } from "./parts";
import { changeComment, findComment, finishComment, focusId, isBlank, removeComment } from "./store";
import type { Comment } from "./types";

/** Every keystroke is saved, so there is nothing to cancel: Undo takes an edit back. */
export function Editor({ comment, children }: { comment: Comment; children?: ComponentChildren }) {
  const { id } = comment;
  const form = useRef<HTMLFormElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const wantsFocus = focusId.value === id;

  useLayoutEffect(() => {
    const field = form.current?.querySelector("textarea");
    if (!wantsFocus || !field) return;
    focusId.value = undefined;
    field.focus({ preventScroll: true });
    field.setSelectionRange(comment.kind === "replacement" ? 0 : field.value.length, field.value.length);
  }, [wantsFocus]);

  const closeIfBlank = () => {
    const now = findComment(id);
    if (now && isBlank(now) && !attaching.has(id)) finishComment(id);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isModEnter(event)) finishComment(id);
    else if (event.key === "Escape" && !event.isComposing) {
      (event.target as HTMLElement).blur();
      closeIfBlank();
    } else return;
    event.preventDefault();
  };
  // Checked after the click that took the focus away, which must not find the page shifted under it.
  const onFocusOut = () =>
    setTimeout(
      () => document.hasFocus() && form.current?.matches(":not(:focus-within, :hover)") && closeIfBlank(),
      250,
    );

  return (
    <form
      ref={form}
      class="comment-editor"
      data-editing={id}
      onKeyDown={onKeyDown}
      onFocusOut={onFocusOut}
      onSubmit={(event) => {
        event.preventDefault();
        finishComment(id);
      }}
    >
      {comment.kind === "replacement" && (
        <textarea
          class="field"
          aria-label="Replacement"
          value={comment.replacement ?? ""}
          onInput={(event) => changeComment(id, { replacement: event.currentTarget.value })}
        />
      )}
      <textarea
        class="field"
        aria-label="Comment"
        placeholder={comment.kind === "comment" ? (comment.follows ? "Reply…" : "Comment…") : "Why? (optional)"}
        value={comment.text ?? ""}
        onInput={(event) => changeComment(id, { text: event.currentTarget.value })}
      />
      {children}
      <Attachments comment={comment} removable />
      <div class="row">
        <button
          type="button"
          class="button quiet small icon"
          aria-label="Attach an image"
          title="Attach an image, or paste or drop one"
          onClick={() => picker.current?.click()}
        >
          <ImagePlus />
        </button>
        <input
          ref={picker}
          type="file"
          accept="image/*"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            attachImages([...(currentTarget.files ?? [])], id);
            currentTarget.value = "";
          }}
        />
        <button
          type="button"
          class="button quiet small icon"
          aria-label="Remove comment"
          title="Remove"
          onClick={() => removeComment(id)}
        >
          <Trash2 />
        </button>
        <span class="grow" />
        <button type="submit" class="button small" title={keyLabel("Mod+Enter")}>
          Save
        </button>
      </div>
    </form>
  );
}
