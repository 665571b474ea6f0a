// Going to a name's definition and uses.
import { toastError } from "../design/toast";
import { call } from "../session/api";
import { showExcerpt } from "./excerpt";
import { type Option, pick } from "./picker";
import { model, state } from "./state";

interface Hit {
  filePath: string;
  line: number;
  text: string;
}

export const isName = (text: string) => /^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(text);

export async function findSymbol(symbol: string): Promise<void> {
  try {
    const body = { symbol, filePath: model.value?.current.value?.path };
    const found = await call<{ definitions: Hit[]; references: Hit[]; capped: boolean }>(
      "POST",
      "code-nav/resolve",
      body,
    );
    const group = (heading: string, hits: Hit[]): Option[] =>
      hits.map((hit, i) => ({
        name: `${hit.filePath}:${hit.line}`,
        detail: hit.text,
        heading: i ? undefined : heading,
        run: () => goTo(hit),
      }));
    const uses = `Uses (${found.references.length}${found.capped ? " or more" : ""})`;
    pick({
      title: symbol,
      options: [...group("Definitions", found.definitions), ...group(uses, found.references)],
      empty: "No file in the repository has this name in it.",
    });
  } catch (error) {
    toastError(error);
  }
}

function goTo({ filePath, line }: Hit) {
  const file = state.value.rounds.to ? undefined : model.value?.find(filePath);
  (file && model.value ? model.value.goToLine(file, "new", line) : showExcerpt(filePath, line)).catch(toastError);
}

/** Offers the names in some code, for a reviewer who has no pointer to pick one with. */
export function pickSymbol(code: string): void {
  const option = (name: string) => ({ name, run: () => findSymbol(name) });
  const names = [...new Set(code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu))];
  pick({
    title: "Find a definition and uses",
    placeholder: "A name",
    options: names.map(option),
    typed: option,
    empty: "Type a name.",
  });
}
