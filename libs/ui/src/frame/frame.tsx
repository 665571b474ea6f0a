// Shows an HTML file or a live app in a frame, in place of a document's text.
import { effect } from "@preact/signals";
import type { Comment } from "../comments/types";
import { mount } from "../design/mount";
import { article } from "../document/view";
import { Cards } from "./cards";
import { watchConnection } from "./connection";
import { isOnScreen, marks, ordered, routeOf } from "./marks";
import { watchPicking } from "./picking";
import { Stage } from "./stage";
import { enter, kind, send } from "./state";

export function watchFrame(): void {
  // The frame is not in the article, whose content is replaced with each version.
  article.insertAdjacentHTML("afterend", '<div id="frame"></div>');
  watchConnection();
  watchPicking();
  mount("frame", <Stage />);
  mount("margin", <Cards />);
}

/** Orders two comments of the framed document. Any others are level. */
export function compareInFrame(a: Comment, b: Comment): number {
  const [first = -1, second = -1] = kind.value ? [a, b].map((each) => ordered.value.indexOf(each)) : [];
  return first < 0 || second < 0 ? 0 : first - second;
}

let stopWaiting = () => {};

/** Goes to a comment's route and scrolls to it, once the frame has its mark. */
export function revealInFrame(comment: Comment): void {
  stopWaiting();
  if (!kind.value) return;
  if (!isOnScreen(comment)) enter(routeOf(comment));
  let revealed = false;
  stopWaiting = effect(() => {
    if (revealed || !marks.value.some((each) => each.id === comment.id)) return;
    revealed = true;
    queueMicrotask(() => send({ type: "reveal", id: comment.id }));
  });
}
