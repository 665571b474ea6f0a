import { mount } from "../design/mount";
import { Toasts } from "../design/toast";
import { connect, offline, paired } from "../inbox/api";
import { watchArrivals } from "../inbox/notifications";
import { savePicks } from "../inbox/picks";
import { loadSettings } from "../inbox/preferences";
import { afterFirstPaint, watchRows } from "../inbox/rows";
import { addTriageKeys } from "../inbox/triage";
import { InboxWindow } from "../inbox/window";

if (paired.value) {
  watchRows();
  afterFirstPaint(() => {
    connect();
    loadSettings();
  });
  watchArrivals();
  addTriageKeys();
  // Picks that were made while the Inbox was out of reach.
  offline.subscribe((away) => away || savePicks().catch(() => {}));
}
mount("inbox", <InboxWindow />);
mount("overlays", <Toasts />);
