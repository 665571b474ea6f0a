import { ChevronDown, ChevronUp } from "lucide-preact";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../design/words";
import type { Match } from "./api";
import type { DiffModel } from "./model";

interface Found {
  total: number;
  /** The server's page of matches, which starts at match number skip. */
  matches: Match[];
  skip: number;
  at: number;
}

interface Props {
  model: DiffModel;
  inputRef?: RefObject<HTMLInputElement | null>;
  onError: (error: unknown) => void;
}

/** Searches the whole diff, of which the browser's own search would see only the mounted rows. */
export function DiffSearch({ model, inputRef, onError }: Props) {
  const [found, setFound] = useState<Found>();
  const latest = useRef(0);
  const query = model.query.value;

  const go = async (at: number, known?: Found) => {
    const turn = ++latest.current;
    const inPage = known?.matches[at - known.skip];
    const page =
      known && inPage ? known : { ...(await model.api.search(query, model.style.ignoreSpace, at)), skip: at };
    if (turn !== latest.current) return;
    setFound({ ...page, at });
    const match = page.matches[at - page.skip];
    const file = match && model.find(match.path);
    if (!file) return;
    const row = await model.rowOf(file, match.side, match.line);
    if (turn === latest.current) model.goToRow(file, row, match.side, "center");
  };
  const step = (by: number) => {
    if (found?.total) go((found.at + by + found.total) % found.total, found).catch(onError);
  };

  useLayoutEffect(() => {
    latest.current++;
    if (query) go(0).catch(onError);
    else setFound(undefined);
  }, [model, query]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    model.query.value = "";
    (event.currentTarget as HTMLElement).blur();
  };

  return (
    <search class="diff-search">
      <input
        ref={inputRef}
        class="field"
        type="search"
        placeholder="Search"
        aria-label="Search the diff"
        value={query}
        onInput={(event) => {
          model.query.value = event.currentTarget.value;
        }}
        onKeyDown={onKeyDown}
      />
      {query && (
        <>
          <output class="soft">
            {found && (found.total ? `${found.at + 1} of ${grouped(found.total)}` : "No matches")}
          </output>
          <button type="button" class="button quiet small icon" aria-label="Previous match" onClick={() => step(-1)}>
            <ChevronUp />
          </button>
          <button type="button" class="button quiet small icon" aria-label="Next match" onClick={() => step(1)}>
            <ChevronDown />
          </button>
        </>
      )}
    </search>
  );
}
