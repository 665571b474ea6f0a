import { addShortcuts, keyLabel } from "../design/keys";
import { mount } from "../design/mount";
import { watchQuestions, watchTasks } from "../document/answers";
import { BlockHandle, watchBlocks } from "../document/blocks";
import { stepChange, watchChanges } from "../document/changes";
import { printDocument, watchChunks } from "../document/chunks";
import { editText } from "../document/edit";
import { FindBar, openFind, watchFind } from "../document/find";
import { watchHighlights } from "../document/highlights";
import { agentInstructions } from "../document/instructions";
import { watchLinks } from "../document/links";
import { Margin } from "../document/margin";
import { Outline, OutlineButton, toggleOutline } from "../document/outline";
import { compare, reveal } from "../document/places";
import { save, saveMenu } from "../document/save";
import { shownRevision, showUnread, watchSeen } from "../document/seen";
import { DocumentSettings } from "../document/settings";
import { watchTarget } from "../document/target";
import { addToolbarShortcuts, Toolbar } from "../document/toolbar";
import { article, isText, list, noun, view, watchStructure } from "../document/view";
import { compareVersions, toggleChanges, ViewBar } from "../document/viewbar";
import { withFrames } from "../frame/lazy";
import { boot } from "../session/boot";
import { startSession } from "../session/start";

const frameMenu = () =>
  view.value.embedded?.frame === "file" ? [{ label: "Edit the source", hint: "E", run: editText }] : [];

addToolbarShortcuts();
startSession({
  shownRevision,
  showUnread,
  wholePath: () => (noun === "message" && view.value.path) || undefined,
  ...withFrames({ compare, reveal }),
  agentInstructions,
  settings: () => <DocumentSettings />,
  menu: () =>
    view.value.embedded
      ? frameMenu()
      : [
          { label: "Edit the text", hint: "E", run: editText },
          { label: "Find", hint: keyLabel("Mod+F"), run: openFind },
          { label: "Compare versions", run: compareVersions },
          ...(boot.hosted ? [] : saveMenu()),
          { label: "Print", hint: keyLabel("Mod+P"), run: printDocument },
        ],
});

for (const watch of [
  watchChunks,
  watchStructure,
  watchTarget,
  watchHighlights,
  watchBlocks,
  watchLinks,
  watchQuestions,
  watchTasks,
  watchFind,
  watchChanges,
  watchSeen,
]) {
  watch();
}

addShortcuts("Document", [
  { keys: "n", does: "Next change", run: () => stepChange(1) },
  { keys: "p", does: "Previous change", run: () => stepChange(-1) },
  { keys: "v", does: "Show or hide the changes", run: toggleChanges },
  { keys: "E", does: "Edit the text", run: editText },
  { keys: "Mod+F", does: "Find", inFields: true, when: isText, run: openFind },
  { keys: "/", when: isText, run: openFind },
  { keys: "Mod+B", does: "Contents", run: toggleOutline },
  { keys: "Mod+.", does: "Only the text", run: () => document.body.classList.toggle("focused") },
  { keys: "Mod+S", does: "Save to your notes app, or to disk", inFields: true, when: () => !boot.hosted, run: save },
  { keys: "Mod+P", does: "Print", inFields: true, run: printDocument },
]);

article.addEventListener("diagramdrawn", async ({ target }) =>
  (await import("../document/diagrams")).enhanceDiagram(target as HTMLElement),
);
if (list) import("../files/panel").then(({ showList }) => showList());

mount("bar-start", <OutlineButton />);
mount("outline", <Outline />);
mount("view-bar", <ViewBar />);
mount("margin", <Margin />);
mount("overlays", [<Toolbar key="toolbar" />, <BlockHandle key="handle" />, <FindBar key="find" />]);
