// Web pages and HTML files that are reviewed as markdown, and an agent's messages.
import http from "node:http";
import { button, comment, expect, open, printed, REPLY_HINT, saved, send, test } from "./harness.mjs";

const html = (price) =>
  `<!doctype html><title>Prices</title>\n<main>\n<h1>Prices</h1>\n\n\n<p>A seat costs ${price}. See <a href="/terms">the terms</a>.</p></main>`;
const note = (source) =>
  `> Line numbers refer to the markdown converted from ${source}, not to its source. Find each passage by its quoted text.`;
const lines = (...parts) => `${[...parts, REPLY_HINT].join("\n\n")}\n`;
const only = (entry, noun) => [`The reviewer left 1 comment on this ${noun}.`, entry, "Comment id: `ID`", "---"];

test("a URL is converted, outlives its command and its server, and has rounds", async ({ page, sandbox }) => {
  let price = "ten euros";
  const server = http.createServer((_, response) => {
    response.writeHead(price ? 200 : 503, { "content-type": "text/html" }).end(html(price));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  const origin = `http://127.0.0.1:${server.address().port}`;
  const args = ["annotate", `${origin.replace("//", "//ada:secret@")}/prices`, "--static"];

  const first = await sandbox.start(args);
  await open(page, first);
  await expect(page.getByRole("link", { name: "the terms" })).toHaveAttribute("href", `${origin}/terms`);
  price = undefined;
  await first.kill();
  await expect(page.locator(".notice")).toContainText("has gone");
  await comment(page, "ten", "Too cheap");
  await saved(page);
  const failed = await sandbox.spawn([...args, "--gate", "--json", "--require-approval"]).done;
  expect(failed).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("503") });

  price = "ten euros";
  const second = await sandbox.start(args);
  await expect(page).toHaveURL(second.url);
  await send(page);
  expect(await printed(second)).toBe(
    lines(
      "# File Feedback",
      note(`${origin}/prices`),
      ...only('## 1. (line 3) Feedback on: "ten"\n> Too cheap', "page"),
    ),
  );

  price = "twenty euros";
  const third = await sandbox.start([...args, "--gate"]);
  await expect(page.locator("#document ins")).toHaveText("twenty");
  await button(page, "Approve").click();
  expect(await printed(third)).toBe("The user approved.\n");
  server.close();
});

test("--markdown converts an HTML file, and again when it changes", async ({ page, sandbox }) => {
  const file = sandbox.write("prices.HTML", html("ten euros"));
  const run = await sandbox.start(["annotate", "prices.HTML", "--markdown"]);
  await open(page, run);
  await comment(page, "seat", "Say user");
  sandbox.write("prices.HTML", html("nine euros"));
  await expect(page.locator("#document ins")).toHaveText("nine");
  await send(page);
  expect(await printed(run)).toBe(
    lines("# File Feedback", note(file), ...only('## 1. (line 3) Feedback on: "seat"\n> Say user', "file")),
  );
});

function claudeSession(sandbox) {
  const said = ["# Plan\n\nUse a queue.", "I ran the tests.", "All **done** here."];
  const entries = said.map((text, i) => ({
    type: "assistant",
    uuid: `u${i}`,
    parentUuid: i > 0 ? `u${i - 1}` : null,
    timestamp: `2026-03-01T10:0${i}:00.000Z`,
    message: { id: `m${i}`, role: "assistant", content: [{ type: "text", text }] },
  }));
  sandbox.write("../.claude/projects/elsewhere/s1.jsonl", entries.map((each) => `${JSON.stringify(each)}\n`).join(""));
  return { env: { CLAUDE_CODE_SESSION_ID: "s1" } };
}

test("last opens the newest message, and names each one once an older has a comment", async ({ page, sandbox }) => {
  const run = await sandbox.start(["last"], claudeSession(sandbox));
  await open(page, run);
  await comment(page, "done", "Not quite");
  await page.getByRole("treeitem", { name: /Use a queue/ }).click();
  await expect(page.getByRole("heading", { name: "Plan" })).toBeVisible();
  await button(page, "Global comment").click();
  await page.keyboard.type("Back to this");
  await page.keyboard.press("ControlOrMeta+Enter");
  await send(page);
  expect(await printed(run)).toBe(
    lines(
      "# Message Feedback",
      "## Message 1 (2026-03-01T10:02:00Z)",
      "Message excerpt:\n```markdown\nAll **done** here.\n```",
      ...only('### 1. (line 1) Feedback on: "done"\n> Not quite', "message"),
      "## Message 3 (2026-03-01T10:00:00Z)",
      "Message excerpt:\n```markdown\n# Plan\n\nUse a queue.\n```",
      ...only("### 1. General feedback about the message\n> Back to this", "message"),
    ),
  );
});

test("copilot-last reads Copilot's log, and blocks a hook on feedback", async ({ page, sandbox }) => {
  claudeSession(sandbox);
  const event = { type: "assistant.message", data: { messageId: "m1", content: "I renamed the table." } };
  sandbox.write("../.copilot/session-state/c1/events.jsonl", `${JSON.stringify(event)}\n`);
  sandbox.write("../.copilot/session-state/c1/workspace.yaml", `cwd: ${sandbox.dir}\n`);
  const run = await sandbox.start(["copilot-last", "--hook"]);
  await open(page, run);
  await expect(page.locator(".bar-title")).toContainText("Copilot's message");
  await comment(page, "renamed", "Why?");
  await send(page);
  const reason = lines(
    "# Message Feedback",
    ...only('## 1. (line 1) Feedback on: "renamed"\n> Why?', "message"),
  ).trim();
  expect(await printed(run)).toBe(`${JSON.stringify({ decision: "block", reason })}\n`);
});
