import fs from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { Inbox, QUESTION } from "../inbox/inbox.mjs";
import { test as base, button, expect } from "./harness.mjs";

const test = base.extend({ inbox: async ({ sandbox }, use) => use(await new Inbox(sandbox).start()) });

const asking = (prompt, ...lines) =>
  `:::question\n${prompt}\n${lines.join("\n")}\n- [ ] Yes\n- [ ] No\nRecommended: No\n:::`;
const subjects = (page) => page.locator(".entry .subject");
const accessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

async function openThread(page, inbox, sent) {
  await page.goto(inbox.link);
  await page.goto(sent.url);
  await expect(button(page, "Resolve")).toBeVisible();
}

test("a browser is paired, connects an agent, and sees its first message", async ({ page, inbox }) => {
  await page.goto(inbox.url);
  await expect(page.getByRole("heading")).toHaveText("Pair this browser");
  await page.goto(inbox.link);
  await expect(page.locator(".clients button")).toHaveCount(16);
  expect(page.url()).toBe(inbox.url);
  await button(page, "Codex").click();
  await expect(page.locator("pre")).toHaveText(/^codex mcp add plannotator-inbox -- \/.*plannotator inbox mcp$/);
  await inbox.send("# Hello <img src=x> **there**");
  await expect(subjects(page)).toHaveText(["Hello there"]);
  await button(page, "No thanks").click();
  await expect.poll(async () => (await inbox.window("settings")).inboxNotifications?.dismissed).toBe(true);
});

test("a pick is saved at once, sent with words, delivered and kept as a decision", async ({ page, sandbox, inbox }) => {
  sandbox.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"/>');
  const sent = await inbox.send(
    QUESTION.replace("— fast", "— ![fast](a.svg)").replace(
      /:::$/,
      "Stakes: `cold` starts\nWhy: it is small\nReversible: no — data moves\nDecision: when answered\n:::",
    ),
  );
  await openThread(page, inbox, sent);
  await expect(page.locator(".stakes")).toHaveText("cold starts");
  await expect(page.locator(".question")).not.toContainText("Stakes:");
  await expect(page.locator(".why")).toHaveText("Why: it is small");
  await expect(page.locator(".choice img")).toHaveJSProperty("naturalWidth", 90);
  await page.getByRole("radio", { name: /Disk/ }).check();
  await page.getByLabel("Reply", { exact: true }).fill("Keep it small.");
  await expect(page.locator(".entry")).toContainText("Not sent");
  await accessible(page);
  await inbox.run.kill();
  await expect(page.getByText("The Inbox is not running")).toBeVisible();
  await button(page, "Add note").click();
  await page.keyboard.type("typed while down");
  await Promise.all([page.waitForEvent("load"), inbox.start()]);
  await expect(page.getByRole("radio", { name: /Disk/ })).toBeChecked();
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("typed while down");
  await page.getByRole("textbox", { name: "Note" }).fill("x".repeat(2001));
  await button(page, "Send 1 answer").click();
  await expect(page.getByText("An answer is over its limit")).toBeVisible();
  await page.getByRole("textbox", { name: "Note" }).fill("typed while down");
  await button(page, "Send 1 answer").click();
  await expect(page.locator(".delivery")).toHaveText("Saved for Claude Code");
  await expect(page.getByRole("radio", { name: /Disk/ })).toBeDisabled();
  expect((await inbox.tool("wait_for_reply", {})).reply.body).toMatch(
    /Keep it small\.[\s\S]*Answer: Disk\nNote: typed while down$/,
  );
  await expect(page.locator(".delivery")).toHaveText(/^Delivered to Claude Code, \d+:\d\d$/);

  await page.getByRole("link", { name: "Recorded as a decision" }).click();
  await button(page, "Replace").click();
  await page.getByLabel("New decision").fill("Cache on disk.");
  await button(page, "Save new decision").click();
  await expect(page.locator(".decision.replaced")).toContainText("Replaced by: Cache on disk.");
  await accessible(page);
  await button(page, "Retire").click();
  await button(page.getByRole("dialog"), "Retire").click();
  await expect(page.locator(".decision.retired")).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export as markdown").click()]);
  expect(fs.readFileSync(await download.path(), "utf8")).toMatch(
    /^# Decisions: shop\n\n## Replaced\n\n- Disk\.\n[\s\S]*## Retired\n\n- Cache on disk\./,
  );
});

test("rows hold still for new activity, and the keyboard triages them", async ({ page, inbox }) => {
  await inbox.send("Status only", { thread: "a" });
  await inbox.send(`${asking("First?")}\n\n${asking("Second?")}`, { thread: "b" });
  await inbox.send(asking("Held?", "Holds up: deploy"), { thread: "c" });
  await page.goto(inbox.link);
  await expect(subjects(page)).toHaveText(["Held?", "First?", "Status only"]);
  await inbox.send(asking("Stuck?", "Stopped: no key"), { thread: "d" });
  await expect(button(page, "1 new in your Inbox")).toBeVisible();
  await expect(subjects(page)).toHaveText(["Held?", "First?", "Status only"]);
  await page.keyboard.press("u");
  await expect(page.locator(".section h2")).toHaveText([
    "Stopped on you1",
    "Holding up work1",
    "Waiting on you1",
    "New since you looked1",
  ]);

  const title = page.locator(".thread > header h1");
  await page.keyboard.press("j");
  await expect(title).toHaveText("Stuck?");
  await page.keyboard.press("e");
  await expect(title).toHaveText("Held?");
  await page.keyboard.press("j");
  await expect(title).toHaveText("First?");
  await page.keyboard.type("1arBy keys");
  await page.keyboard.press("ControlOrMeta+Enter");
  expect((await inbox.tool("wait_for_reply", {})).reply.body).toMatch(
    /^Answered 2 questions\.\n\nBy keys[\s\S]*Answer: Yes[\s\S]*Answer: No \(your/,
  );
  await expect(page.locator("#words")).not.toBeFocused();
  await page.keyboard.type("/STATUS");
  await expect(page.locator(".entry mark")).toHaveText(["Status"]);
  await page.keyboard.press("Enter");
  await expect(title).toHaveText("Status only");
});

test("New message goes to the picked session, and Settings deletes", async ({ page, sandbox, inbox }) => {
  await openThread(page, inbox, await inbox.send("Done."));
  await button(page, "New message").click();
  await expect(page.getByText("No agent session is running")).toBeVisible();
  await button(page, "Reply instead").click();
  await inbox.bridge("poll");
  await inbox.bridge("poll", { session: "two", host: "pi", project_path: sandbox.dir });
  await button(page, "New message").click();
  await page.getByRole("radio", { name: /To Pi/ }).check();
  await page.locator("#words").fill("Now the docs");
  await button(page, "Send").click();
  await expect(page.locator(".delivery")).toHaveText("Saved for Pi");
  expect((await inbox.bridge("poll", { session: "two", host: "pi" })).commands[0].body).toBe("Now the docs");

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("checkbox", { name: "Pi" }).click();
  await expect
    .poll(async () => (await inbox.window("settings")).inboxTool)
    .toEqual({ "claude-code": true, opencode: false, pi: true });
  await button(page, "Threads of shop").click();
  await button(page, "Delete thread").waitFor();
  await accessible(page);
  for (const verb of ["Delete thread", "Delete project"]) {
    await button(page, verb).click();
    await button(page.getByRole("dialog"), verb).click();
    await expect(button(page, verb)).toHaveCount(0);
  }
  expect(fs.readdirSync(path.join(sandbox.data, "inbox/projects"))).toEqual([]);
});

test("a question that arrives in the background raises a notification", async ({ page, inbox }) => {
  await page.addInitScript(() => {
    window.raised = [];
    window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(title, { body }) {
        raised.push(`${title}: ${body}`);
      }
    };
    document.hasFocus = () => false;
  });
  await page.goto(inbox.link);
  await expect(page.getByRole("heading", { name: "Connect an agent" })).toBeVisible();
  await inbox.send("Starting");
  await button(page, "Allow").click();
  await expect(button(page, "Allow")).toBeHidden();
  await inbox.send(QUESTION);
  await expect.poll(() => page.evaluate(() => raised)).toEqual(["Claude Code asks, in shop: Which cache?"]);
});

test("through the gateway, annotations on a file ride the next Send, and its sent version stays", async ({
  page,
  sandbox,
  inbox,
}) => {
  sandbox.write("plan.md", "# Plan\n\nShip Friday.\n");
  sandbox.write("page.html", "<h1>A real page</h1>");
  sandbox.write("flow.dot", "digraph { start -> finish }");
  await inbox.send(QUESTION, { attachments: ["plan.md", "page.html", "flow.dot"] });
  const review = await sandbox.start(["annotate", "plan.md"]);
  await sandbox.spawn(["sessions", "--open"]).done;
  await expect.poll(() => sandbox.opened().find((url) => url.includes("#pair="))).toBeTruthy();
  await page.goto(
    `${new URL(review.url).origin}/${new URL(sandbox.opened().find((url) => url.includes("#pair="))).hash}`,
  );
  const entry = page.getByRole("link", { name: /1 thread waiting on you/ });
  await page.goto(new URL(await entry.getAttribute("href"), review.url).href);
  expect((await fetch(new URL("/inbox/mcp", review.url), { method: "POST" })).status).toBe(404);
  await page.locator(".entry").click();

  const viewer = page.frameLocator(".file-pane iframe");
  await page.getByRole("link", { name: "page.html" }).click();
  await expect(viewer.frameLocator("iframe").getByRole("heading")).toHaveText("A real page");
  await page.getByRole("link", { name: "flow.dot" }).click();
  await expect(viewer.locator("main svg text", { hasText: "finish" })).toBeVisible();
  await page.getByRole("link", { name: "plan.md" }).click();
  await viewer.getByText("Ship Friday.").click({ clickCount: 3 });
  await expect(viewer.getByRole("toolbar", { name: "Annotate" })).toBeVisible();
  await page.keyboard.type("Too soon");
  await page.keyboard.press("ControlOrMeta+Enter");
  await button(page, "Send 1 annotation").click();
  const { body } = (await inbox.tool("wait_for_reply", {})).reply;
  expect(body).toContain(`File: ${path.join(sandbox.dir, "plan.md")}`);
  expect(body).toContain('(line 3) Feedback on: "Ship Friday."\n> Too soon');
  await expect(button(page, "Send")).toBeDisabled();

  sandbox.write("plan.md", "# Plan\n\nShip Monday.\n");
  await inbox.send("Moved it.");
  await expect(page.getByText("This file has changed since it was sent.")).toBeVisible();
  await expect(viewer.locator("main")).toContainText("Monday");
  await button(page, "As sent").click();
  await expect(viewer.locator("main")).toContainText("Ship Friday.");
});
