import { ArrowLeft, CircleCheck } from "lucide-preact";
import { Filters, focusSearch, listed, step, watchList } from "../archive/list";
import { showList, watchReader } from "../archive/reader";
import { Curtain } from "../decide/curtain";
import { addShortcuts } from "../design/keys";
import { mount } from "../design/mount";
import { connection, outcome } from "../session/live";
import { SessionNotice } from "../session/notice";
import { canEnd, end, startPlainSession } from "../session/plain";

const done = () => end("dismissed");

function Done() {
  return (
    <button type="button" class="button primary" disabled={!canEnd.value} onClick={done}>
      Done
    </button>
  );
}

function Closed() {
  return outcome.value ? (
    <Curtain outcome={outcome.value} icon={<CircleCheck />} heading="Archive closed">
      <p>You can close this tab.</p>
    </Curtain>
  ) : null;
}

const notice = (offline: boolean): [string, string] | undefined =>
  offline || connection.value === "ended"
    ? ["The archive cannot be reached.", "Run plannotator archive again."]
    : undefined;

addShortcuts("Archive", [{ keys: "Mod+Enter", does: "Done", inFields: true, run: done }]);
startPlainSession("Archive", <Done />, [<SessionNotice key="notice" notice={notice} />, <Closed key="closed" />]);

if (listed.value.total > 0) {
  const inList = () => document.activeElement?.closest("#plans") != null;
  addShortcuts("Plans", [
    { keys: "/", does: "Search", run: focusSearch },
    { keys: "j", does: "Next plan", run: () => step(1) },
    { keys: "k", does: "Previous plan", run: () => step(-1) },
    { keys: "ArrowDown", when: inList, run: () => step(1) },
    { keys: "ArrowUp", when: inList, run: () => step(-1) },
    { keys: "Escape", run: showList },
  ]);
  mount("filters", <Filters />);
  mount(
    "bar-start",
    <button type="button" class="button quiet icon back" aria-label="Back to the list" onClick={showList}>
      <ArrowLeft />
    </button>,
  );
  watchList();
  watchReader();
}
