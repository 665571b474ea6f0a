import { mount } from "../design/mount";
import { watchInterruptedTyping } from "../review/card";
import { compare, reveal } from "../review/comments";
import { agentInstructions } from "../review/instructions";
import { addReviewShortcuts } from "../review/keys";
import { ReviewSettings } from "../review/options";
import { mountPage, TreeButton } from "../review/page";
import { SelectionActions, watchSelection } from "../review/selection";
import { model, shownRevision, watchView } from "../review/state";
import { stagingOf, toggleStaged, watchWorkTree } from "../review/workspace";
import { startSession } from "../session/start";

/** On a phone, a file's header has no room for staging. */
function stagingMenu() {
  const file = model.value?.current.value;
  if (!file || !stagingOf(file)) return [];
  return [
    {
      label: `${stagingOf(file) === "staged" ? "Unstage" : "Stage"} this file`,
      hint: "a",
      run: () => toggleStaged(file),
    },
  ];
}

watchView();
startSession({
  shownRevision: () => shownRevision.value,
  compare,
  reveal,
  agentInstructions,
  settings: () => <ReviewSettings />,
  menu: stagingMenu,
});
addReviewShortcuts();
watchSelection();
watchInterruptedTyping();
watchWorkTree();

mountPage();
mount("bar-start", <TreeButton />);
mount("overlays", <SelectionActions />);
