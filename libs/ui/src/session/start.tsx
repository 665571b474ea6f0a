// Connects the parts that every review page has.
import { Ellipsis, MessageSquarePlus, MessagesSquare } from "lucide-preact";
import type { ComponentChild } from "preact";
import { watchForImages } from "../comments/attach";
import { showCommentList } from "../comments/list";
import { addCommentShortcuts, type CommentPlaces, setCommentPlaces } from "../comments/navigate";
import { comments, startComment } from "../comments/store";
import { DecisionBar } from "../decide/bar";
import { addDecisionShortcuts, setShownRevision } from "../decide/decide";
import { Ending } from "../decide/ending";
import { copyFeedback, showPreview } from "../decide/preview";
import { addShortcuts, keyLabel, showShortcuts } from "../design/keys";
import { Menu, type MenuItem } from "../design/menu";
import { mount } from "../design/mount";
import { copyAndSay, Toasts } from "../design/toast";
import { addRoundShortcuts } from "../rounds/actions";
import { announceRound } from "../rounds/announce";
import { showSettings } from "../settings/dialog";
import { boot } from "./boot";
import { answerHost } from "./hosted";
import { connect } from "./live";
import { SessionNotice } from "./notice";
import { pairingToken } from "./pairing";

export interface Page extends CommentPlaces {
  /** The revision of the subject that is on screen. A decision names it. */
  shownRevision: () => string;
  /** Brings up a change that the server says is unread, if the page has not shown it by itself. */
  showUnread?: () => void;
  /** The path that a comment on the whole gets. */
  wholePath?: () => string | undefined;
  /** The external-annotation API, explained for an agent. */
  agentInstructions: (baseUrl: string) => string;
  /** The page's own entries in the More menu. */
  menu?: () => MenuItem[];
  /** The page's own sections of the settings. */
  settings?: () => ComponentChild;
}

const commentOnAll = (page: Page) => startComment({ kind: "comment", path: page.wholePath?.() });

export function startSession(page: Page): void {
  pairingToken();
  setShownRevision(page.shownRevision, page.showUnread);
  setCommentPlaces(page);
  connect();
  watchForImages();
  announceRound();

  if (boot.hosted) answerHost();
  else addDecisionShortcuts();
  addShortcuts("Comments", [
    { keys: "g", does: "Comment on the whole", run: () => commentOnAll(page) },
    { keys: "l", does: "List all comments", run: showCommentList },
  ]);
  addCommentShortcuts();
  addRoundShortcuts();
  addShortcuts("Review", [{ keys: "?", does: "List these keys", run: showShortcuts }]);

  mount("bar-tools", <Tools page={page} />);
  if (!boot.hosted) mount("bar-decide", <DecisionBar />);
  mount("overlays", [<SessionNotice key="notice" />, <Toasts key="toasts" />, <Ending key="ending" />]);
}

function Tools({ page }: { page: Page }) {
  const instructions = () => copyAndSay(page.agentInstructions(location.origin + boot.agentPath), "Instructions");
  const groups = () => [
    [
      { label: "Preview the feedback", hint: keyLabel("Mod+Shift+Enter"), run: showPreview },
      { label: "Copy the feedback", run: copyFeedback },
      { label: "Copy agent instructions", run: instructions },
    ].filter(() => !boot.hosted),
    page.menu?.() ?? [],
    [
      { label: "Settings", run: () => showSettings(page.settings) },
      { label: "Keyboard shortcuts", hint: "?", run: showShortcuts },
    ],
  ];
  return (
    <>
      <button type="button" class="button quiet" title="Comment on the whole (g)" onClick={() => commentOnAll(page)}>
        <MessageSquarePlus />
        <span class="when-wide">Global comment</span>
      </button>
      {comments.value.length > 0 && (
        <button
          type="button"
          class="button quiet icon"
          aria-label="All comments"
          title="All comments (l)"
          onClick={showCommentList}
        >
          <MessagesSquare />
        </button>
      )}
      <Menu label="More" groups={groups}>
        <Ellipsis />
      </Menu>
    </>
  );
}
