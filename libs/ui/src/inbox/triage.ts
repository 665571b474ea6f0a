// The keys with which the whole Inbox can be worked through.
import { addShortcuts, isTyping, showShortcuts } from "../design/keys";
import { go, place, project, showProject } from "./place";
import { latest, quietOpen, rearrange } from "./rows";

const all = (selector: string, within: ParentNode = document) => [...within.querySelectorAll<HTMLElement>(selector)];
const press = (selector: string) => () => all(selector)[0]?.click();

/** Opens the row or search hit after the open one. */
function stepThread(step: number): void {
  const entries = all(".threads .entry");
  const open = entries.findIndex((entry) =>
    [location.hash, location.hash.split("&")[0]].includes(entry.getAttribute("href") ?? ""),
  );
  const next = entries[open < 0 ? 0 : open + step];
  next?.focus();
  next?.click();
}

function stepProject(step: number): void {
  const ids = ["", ...(latest.peek()?.projects.map(({ id }) => id) ?? [])];
  showProject(ids.at((ids.indexOf(project.peek()) + step) % ids.length) ?? "");
}

const cards = () => all(".question:is([data-state=open], [data-state=picked])");

/** The card that has the focus, or else the first without an answer. */
const currentCard = () =>
  cards().find((card) => card.contains(document.activeElement)) ??
  cards().find((card) => card.dataset.state === "open") ??
  cards()[0];

function stepCard(step: number): void {
  const focused = cards().findIndex((card) => card.contains(document.activeElement));
  const next = focused < 0 ? currentCard() : cards()[focused + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

/** Uses a control of the current card. After a single choice, the focus goes on to the next card. */
function operate(selector: string, index = 0): void {
  const card = currentCard();
  const control = card && all(selector, card)[index];
  if (!card || !control) return;
  (control.matches("textarea") ? control : card).focus();
  control.click();
  if (control.matches("[type=radio]")) stepCard(1);
}

function nextFile(): void {
  const files = all("a.file");
  files[(files.findIndex((file) => file.ariaCurrent === "true") + 1) % files.length]?.click();
}

function back(): void {
  const { file, thread } = place.peek();
  go(file && thread ? { thread } : {});
}

export function addTriageKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isTyping(event) && !event.defaultPrevented) {
      const field = event.target as HTMLElement;
      field.blur();
      field.closest<HTMLElement>(".question")?.focus();
    }
  });
  addShortcuts("List", [
    { keys: "j", does: "Next thread", run: () => stepThread(1) },
    { keys: "k", does: "Previous thread", run: () => stepThread(-1) },
    { keys: "u", does: "Show what is new", run: rearrange },
    { keys: "q", does: "Fold or unfold Quiet", run: () => (quietOpen.value = !quietOpen.value) },
    { keys: "]", does: "Next project", run: () => stepProject(1) },
    { keys: "[", does: "Previous project", run: () => stepProject(-1) },
    { keys: "/", does: "Search", run: () => all("#search")[0]?.focus() },
  ]);
  addShortcuts("Questions", [
    ...[..."123456789"].map((digit, index) => ({
      keys: digit,
      does: index === 0 ? "Pick a choice (1 to 9)" : undefined,
      run: () => operate("input[data-choice]", index),
    })),
    {
      keys: "a",
      does: "Pick the recommendation",
      run: () => operate(".choice:has(.tag) input[data-choice]:not(:checked)"),
    },
    { keys: "o", does: "Write your own answer", run: () => operate("textarea") },
    { keys: "s", does: "Skip", run: () => operate(".question-actions [aria-pressed]") },
    { keys: "x", does: "Record as a decision, or not", run: () => operate("[data-recording]") },
    { keys: "n", does: "Next question", run: () => stepCard(1) },
    { keys: "p", does: "Previous question", run: () => stepCard(-1) },
  ]);
  addShortcuts("Thread", [
    { keys: "r", does: "Reply", run: press("#reply") },
    { keys: "m", does: "New message", run: press("#new-message") },
    {
      keys: "Mod+Enter",
      does: "Send",
      inFields: true,
      run: () => document.querySelector<HTMLFormElement>("form.composer")?.requestSubmit(),
    },
    { keys: "e", does: "Resolve or reopen", run: press("#resolve") },
    { keys: "f", does: "Open the next file", run: nextFile },
    { keys: "Escape", does: "Back", run: back },
  ]);
  addShortcuts("Go to", [
    { keys: "i", does: "The list", run: () => go({}) },
    { keys: "d", does: "Decisions", run: () => go({ decisions: project.peek() }) },
    { keys: ",", does: "Settings", run: () => go({ settings: "" }) },
    { keys: "?", does: "These keys", run: showShortcuts },
  ]);
}
