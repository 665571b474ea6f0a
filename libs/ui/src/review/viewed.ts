// A viewed mark holds the file's fingerprint, so it lasts until the file changes.
import { computed } from "@preact/signals";
import type { DiffFile } from "../diff/file";
import type { DiffModel } from "../diff/model";
import { boot } from "../session/boot";
import { connection } from "../session/live";
import { marks, setMark } from "../session/marks";

const PREFIX = "viewed:";

export const viewedMarks = computed(() =>
  connection.value === "connecting"
    ? { ...(boot.data as { marks?: Record<string, string> }).marks, ...marks.value }
    : marks.value,
);

export const isViewed = ({ path, summary }: DiffFile) =>
  summary.fingerprint !== undefined && viewedMarks.peek()[PREFIX + path] === summary.fingerprint;

export function toggleViewed(model: DiffModel, file: DiffFile): void {
  setMark(PREFIX + file.path, file.viewed ? "" : (file.summary.fingerprint ?? ""));
  model.fold(file, undefined);
}
