// Small facts that last as long as the thread, such as which files were viewed.
import { computed } from "@preact/signals";
import { storedMarks } from "./live";
import { enqueue, pending } from "./outbox";

export const marks = computed<Record<string, string>>(() => {
  const queued = pending.value.filter((change) => change.route === "marks");
  return queued.length ? Object.assign({}, storedMarks.value, ...queued.map((each) => each.body)) : storedMarks.value;
});

/** An empty value removes the mark. */
export function setMark(key: string, value: string): void {
  enqueue({ key: `mark/${key}`, method: "PUT", route: "marks", body: { [key]: value } });
}
