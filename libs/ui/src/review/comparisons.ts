// The pickers that choose what is compared with what.
import { toastError } from "../design/toast";
import { get } from "../session/api";
import { boot } from "../session/boot";
import { type Option, pick } from "./picker";
import { NO_ROUNDS, type RoundPair, samePair, show, state } from "./state";

interface Choice {
  diffType: string;
  name: string;
  detail: string;
  current?: boolean;
}

interface Choices {
  types: Choice[];
  bases: string[] | null;
  commits: Choice[] | null;
  worktrees: Choice[] | null;
}

const withChoices = (use: (choices: Choices) => void) => () => void get<Choices>("commits").then(use, toastError);

const optionsOf = (choices: Choice[] | null): Option[] =>
  (choices ?? []).map((choice) => ({
    ...choice,
    current: choice.current && !state.value.rounds.from,
    run: () => show({ diffType: choice.diffType }),
  }));

export function nameOfRounds({ from, to }: RoundPair): string {
  if (to) return `Round ${from} to round ${to}`;
  return from === boot.round - 1 ? "Changes since my last review" : `Changes since round ${from}`;
}

/** Every pair of rounds, the latest first. */
function roundOptions(): Option[] {
  const pairs: RoundPair[] = [];
  for (let to = boot.round; to > 1; to--) {
    for (let from = to - 1; from > 0; from--) pairs.push({ from, to: to === boot.round ? 0 : to });
  }
  return pairs.map((rounds, i) => ({
    name: nameOfRounds(rounds),
    heading: i ? undefined : "Rounds of this review",
    current: samePair(rounds, state.value.rounds),
    run: () => show({ rounds }),
  }));
}

export function pickComparison(): void {
  const open = (types: Option[]) => pick({ title: "What to compare", options: [...types, ...roundOptions()] });
  if (state.value.repository) withChoices(({ types }) => open(optionsOf(types)))();
  else open([{ name: "The whole patch", current: !state.value.rounds.from, run: () => show({ rounds: NO_ROUNDS }) }]);
}

export const pickBase = withChoices(({ bases, types }) => {
  const diffType = state.value.usesBase ? undefined : types[0]?.diffType;
  const option = (base: string) => ({
    name: base,
    current: base === state.value.base,
    run: () => show({ base, diffType }),
  });
  pick({ title: "Base", placeholder: "A branch, tag or commit", options: (bases ?? []).map(option), typed: option });
});

export const pickCommit = withChoices(({ commits }) =>
  pick({ title: "Show one commit", options: optionsOf(commits), empty: "This branch has no commits yet." }),
);

export const pickWorktree = withChoices(({ worktrees }) => pick({ title: "Work tree", options: optionsOf(worktrees) }));

export const toggleSinceLastReview = () =>
  show({ rounds: state.value.rounds.from ? NO_ROUNDS : { from: boot.round - 1, to: 0 } });
