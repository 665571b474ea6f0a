// Loads the frame's code when a document first needs it, which a plan never does.
import { effect } from "@preact/signals";
import type { CommentPlaces } from "../comments/navigate";
import { toastError } from "../design/toast";
import { view } from "../document/view";

let frame: typeof import("./frame") | undefined;
let loading: Promise<void> | undefined;

/** Extends a document's way of ordering and revealing comments to documents in a frame. */
export function withFrames(places: CommentPlaces): CommentPlaces {
  effect(() => {
    if (!view.value.embedded) return;
    loading ??= import("./frame").then((loaded) => {
      frame = loaded;
      loaded.watchFrame();
    }, toastError);
  });
  return {
    compare: (a, b) => places.compare(a, b) || (frame?.compareInFrame(a, b) ?? 0),
    async reveal(comment) {
      await places.reveal(comment);
      await loading;
      frame?.revealInFrame(comment);
    },
  };
}
