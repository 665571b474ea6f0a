// The bridge's line to the review page. Only that page may frame this one, so its origin needs no check.
import type { FromFrame, ToFrame } from "../protocol";

const review = window.parent;

/** False in a tab of its own, and in a frame that the page itself has made. */
export function isFramedByReview(): boolean {
  return review !== window && window.frameElement === null;
}

export const tell = (message: FromFrame) => review.postMessage(message, "*");

export function listen(handle: (message: ToFrame) => void): void {
  const onMessage = (event: MessageEvent) => {
    if (event.source !== review) return;
    event.stopImmediatePropagation(); // the app has no use for these
    handle(event.data);
  };
  addEventListener("message", onMessage, { capture: true });
}
