// What a session says to the page of the same origin that frames it and sends its comments.
import { addShortcuts } from "../design/keys";
import { settle } from "./outbox";

export function answerHost(): void {
  // Before it sends, the host waits for the promises that are added to this event.
  addEventListener("hostwillsend", (event) => (event as CustomEvent<Promise<void>[]>).detail.push(settle()));
  addShortcuts("Review", [
    { keys: "Mod+Enter", does: "Send the reply", run: () => parent.dispatchEvent(new Event("hostedsend")) },
  ]);
}
