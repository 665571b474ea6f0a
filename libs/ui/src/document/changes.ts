// Moving between the changes of a document.
import { effect, signal } from "@preact/signals";
import { readyChunks, scrollToInChunk } from "./chunks";
import { article, structure, view } from "./view";

export const onlyChanges = signal(false);
export const currentChange = signal(-1);

export function stepChange(step: 1 | -1): void {
  const changes = structure.value?.changes ?? [];
  const index = (Math.max(currentChange.value, step > 0 ? -1 : 0) + step + changes.length) % changes.length;
  const change = changes[index];
  if (!change) return;
  currentChange.value = index;
  scrollToInChunk(change.chunk, (chunk) => chunk.querySelector(`[data-change="${index}"]`));
}

export function watchChanges(): void {
  effect(() => {
    view.value;
    currentChange.value = -1;
  });
  effect(() => {
    const changes = structure.value?.changes ?? [];
    for (const chunk of readyChunks.value.values()) {
      const labelled = new Set<number>();
      for (const element of chunk.querySelectorAll<HTMLElement>("[data-change]")) {
        const index = Number(element.dataset.change);
        element.classList.toggle("unasked", changes[index]?.unasked === true && !labelled.has(index));
        element.classList.toggle("current-change", index === currentChange.value);
        labelled.add(index);
      }
    }
  });
  effect(() => {
    const only = onlyChanges.value && view.value.against !== "" && structure.value !== undefined;
    const changed = new Set(structure.value?.changes.map((each) => each.chunk));
    article.classList.toggle("only-changes", only);
    for (const [index, chunk] of [...article.children].entries())
      chunk.toggleAttribute("hidden", only && !changed.has(index));
  });
}
