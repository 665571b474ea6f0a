// The margin beside a frame. The page scrolls by itself and has other routes, so cards are a list and pins tie them to it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { CommentCard } from "../comments/card";
import { goToComment } from "../comments/navigate";
import { activeId } from "../comments/store";
import type { Comment } from "../comments/types";
import { editText } from "../document/edit";
import { numbers, pickOf, routeOf, shown, styleOf } from "./marks";
import { kind } from "./state";

export function Cards() {
  const column = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    column.current?.querySelector(".comment.active")?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [activeId.value]);
  if (!kind.value) return null;
  const list = shown.value;
  return (
    <div ref={column} class="frame-cards">
      {list.length === 0 && <p class="soft">Comments on this {kind.value === "app" ? "app" : "page"} appear here.</p>}
      {list.flatMap((comment, i) => [
        routeOf(comment) && routeOf(comment) !== routeOf(list[i - 1] ?? { ...comment, detail: undefined }) && (
          <h2 key={`route ${comment.id}`}>{routeOf(comment)}</h2>
        ),
        <div key={comment.id} class="frame-card">
          <Subject comment={comment} />
          <CommentCard comment={comment} onEdit={comment.kind === "edit" ? editText : undefined} />
        </div>,
      ])}
    </div>
  );
}

/** What a comment is about, as the agent will be told. */
function Subject({ comment }: { comment: Comment }) {
  const number = numbers.value.get(comment.id);
  if (!number) return null;
  const picked = pickOf(comment);
  const [first, ...more] = picked?.elements ?? [];
  const words = first && !picked?.quote ? `<${first.tag}> ${first.text || first.name}` : `“${comment.quote}”`;
  return (
    <button
      type="button"
      class="frame-subject"
      data-style={styleOf(comment)}
      title={first?.selector}
      onClick={() => goToComment(comment)}
    >
      <span class="frame-pin">{number}</span>
      <span class="grow">{words}</span>
      {more.length > 0 && <span class="tag">+{more.length}</span>}
    </button>
  );
}
