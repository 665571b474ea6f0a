// Where the window is, kept in the URL's fragment so that links and the Back button work.
import { signal } from "@preact/signals";
import { readStored, writeStored } from "../session/storage";

export type Place = Partial<
  Record<"thread" | "message" | "file" | "version" | "decisions" | "decision" | "settings", string>
>;

const fromAddress = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const place = signal(fromAddress());
/** The id of the project that the list and the search are narrowed to, or "". */
export const project = signal(readStored<string>("sessionStorage", "inbox-project") ?? "");
export const query = signal("");

export const linkTo = (to: Place) => `#${new URLSearchParams(to)}`;

export function go(to: Place): void {
  history.pushState(null, "", linkTo(to));
  place.value = to;
}

export function showProject(id: string): void {
  project.value = id;
  writeStored("sessionStorage", "inbox-project", id);
  go(place.peek().decisions === undefined ? {} : { decisions: id });
}

addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) location.reload();
  place.value = fromAddress();
});
