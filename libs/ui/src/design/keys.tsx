// The page's keyboard shortcuts, and the dialog that lists them.
import { Dialog, openDialog } from "./dialog";

export interface Shortcut {
  /** Such as "j", "?" or "Mod+Shift+Z". Mod is Cmd or Ctrl. */
  keys: string;
  /** Its line in the list. Without one it is not listed. */
  does?: string;
  run: () => void;
  when?: () => boolean;
  /** Also while a field has the focus. */
  inFields?: boolean;
}

const groups = new Map<string, Shortcut[]>();
const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Adds shortcuts under a heading of the list. Of two that apply, the earlier runs. */
export function addShortcuts(heading: string, shortcuts: Shortcut[]): void {
  groups.set(heading, [...(groups.get(heading) ?? []), ...shortcuts]);
}

/** How keys are written on this system. */
export const keyLabel = (keys: string) =>
  isApple ? keys.replace("Mod+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧") : keys.replace("Mod", "Ctrl");

export const isModEnter = (event: KeyboardEvent) =>
  event.key === "Enter" && (event.metaKey || event.ctrlKey) && !event.isComposing;

export const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=radio])");

function keysOf(event: KeyboardEvent): string {
  const mod = event.metaKey || event.ctrlKey;
  // AltGr and Option type characters such as "]", and Option changes a digit into a symbol.
  const digit = event.altKey && !mod && /^Digit(\d)$/.exec(event.code)?.[1];
  if (digit) return `Alt+${digit}`;
  if (event.key.length === 1 && (!mod || event.getModifierState("AltGraph"))) return event.key;
  const name = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return `${mod ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  const keys = keysOf(event);
  // A held key must not run on from saving a comment into deciding the review.
  if (event.repeat && keys.endsWith("Enter")) return;
  const shortcut = [...groups.values()]
    .flat()
    .find((each) => each.keys === keys && (each.inFields || !isTyping(event)) && (each.when?.() ?? true));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
});

export function showShortcuts(): void {
  openDialog((close) => (
    <Dialog title="Keyboard shortcuts" close={close} wide>
      <div class="shortcuts">
        {[...groups].map(([heading, shortcuts]) => (
          <section key={heading}>
            <h3>{heading}</h3>
            {shortcuts
              .filter((each) => each.does)
              .map((each) => (
                <div key={each.does} class="row">
                  <span class="grow">{each.does}</span>
                  <kbd>{keyLabel(each.keys)}</kbd>
                </div>
              ))}
          </section>
        ))}
      </div>
    </Dialog>
  ));
}
