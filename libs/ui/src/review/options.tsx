// How the reviewer likes diffs shown. These are settings, so they hold for every review.
import { SlidersHorizontal } from "lucide-preact";
import { Menu } from "../design/menu";
import { ChoiceSetting } from "../settings/fields";
import { saveSettings, settings } from "../settings/store";
import type { Settings } from "../settings/types";
import { narrow, wrap } from "./state";

const options = () => settings.value.diffOptions;
const save = (diffOptions: Partial<Settings["diffOptions"]>) => void saveSettings({ diffOptions });
const isUnified = () => options().diffStyle === "unified";

export const toggleSplit = () => save({ diffStyle: isUnified() ? "split" : "unified" });
export const toggleWrap = () => save({ overflow: wrap.value ? "scroll" : "wrap" });
export const toggleWhitespace = () => save({ hideWhitespace: !options().hideWhitespace });

export function ViewMenu() {
  const groups = () => [
    narrow.value
      ? []
      : [
          { label: "Split", hint: "u", checked: !isUnified(), run: () => save({ diffStyle: "split" }) },
          { label: "Unified", hint: "u", checked: isUnified(), run: () => save({ diffStyle: "unified" }) },
        ],
    [
      { label: "Wrap long lines", hint: "W", checked: wrap.value, run: toggleWrap },
      { label: "Hide whitespace", hint: "w", checked: options().hideWhitespace, run: toggleWhitespace },
    ],
  ];
  return (
    <>
      {options().hideWhitespace && <span class="tag amber when-wide">whitespace hidden</span>}
      <Menu label="View options" groups={groups}>
        <SlidersHorizontal />
      </Menu>
    </>
  );
}

export function ReviewSettings() {
  return (
    <section>
      <ChoiceSetting
        label="Open reviews on"
        value={options().defaultDiffType || "since-base"}
        choices={{
          "since-base": "All changes",
          uncommitted: "Uncommitted",
          unstaged: "Unstaged",
          staged: "Staged",
          "merge-base": "Committed",
          all: "All files",
        }}
        save={(defaultDiffType) => save({ defaultDiffType })}
      />
    </section>
  );
}
