import fs from "node:fs";
import path from "node:path";
import {
  button,
  caseFile,
  comment,
  expect,
  giveImage,
  highlighted,
  open,
  ready,
  saved,
  select,
  send,
  test,
} from "./harness.mjs";

const PLAN = caseFile("plan.md");
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

test("every kind of annotation reaches the agent, exactly as previewed", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);

  await comment(page, "retry forever", "Bound this");
  await select(page, "ten minutes");
  await button(page, "Replace").click();
  await page.keyboard.type("one minute");
  await button(page, "Save").click();
  await page.getByRole("radio", { name: /Redis/ }).check();
  await select(page, "Log each miss to the audit table.");
  await button(page, "Delete").click();
  await select(page, "Flush the cache");
  await page.keyboard.press("Alt+4");
  await page.getByRole("checkbox", { name: /Add a dashboard/ }).check();
  await button(page, "Global comment").click();
  await page.keyboard.type("Good start.");
  await page.keyboard.press("ControlOrMeta+Enter");

  await button(page, "Preview").click();
  const preview = await page.locator(".preview").textContent();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ControlOrMeta+Enter");

  const { behavior, message } = await run.answer();
  expect(behavior).toBe("deny");
  expect(message).toBe(preview);
  expect(message).toMatch(/^YOUR PLAN WAS NOT APPROVED\./);
  for (const part of [
    "## Answers to your questions\n\n1 of 1 question",
    "### Q1. Where should the cache live? (line 12)\nAnswer: Redis",
    "## 1. General feedback about the plan\n> Good start.",
    "## 2. (line 8) Replace this\n```\nten minutes\n```\n\nWith:\n\n```\none minute\n```",
    '## 3. (line 9) Feedback on: "retry forever"\n> Bound this',
    '## 4. (line 43) [🧪 Needs tests] Feedback on: "Flush the cache"\n> Say how this will be tested.',
    "## 5. (line 45) Remove this\n```\nLog each miss to the audit table.\n```",
    '## 6. (line 48) Feedback on: "Add a dashboard"\n> Mark as completed',
    "## Label Summary\n\n- **🧪 Needs tests**: 1",
  ]) {
    expect(message).toContain(part);
  }
  await expect(page.getByRole("heading", { name: "Feedback sent" })).toBeVisible();
});

test("an approval carries the chosen mode, its notes and its answers", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  await button(page, /^Permission mode/).click();
  await page.getByRole("menuitemradio", { name: "Auto mode" }).click();
  await page.getByRole("radio", { name: /In memory/ }).check();
  await comment(page, "ten minutes", "Make it a setting");
  await button(page, "Approve with notes").click();

  const { behavior, updatedInput, updatedPermissions } = await run.answer();
  expect(behavior).toBe("allow");
  expect(updatedPermissions).toEqual([{ type: "setMode", mode: "auto", destination: "session" }]);
  expect(updatedInput.plan.startsWith(PLAN)).toBe(true);
  expect(updatedInput.plan).toMatch(/## Implementation Notes.*Answer: In memory.*> Make it a setting/s);
  expect(updatedInput.plan).not.toContain("plannotator reply");
});

test("Mod+Enter approves a plan without comments, and answers alone are sent as answers", async ({ page, sandbox }) => {
  const first = await sandbox.plan(PLAN);
  await open(page, first);
  await page.getByRole("radio", { name: /Redis/ }).check();
  await button(page, /^Send answers/).click();
  expect((await first.answer()).message).toMatch(/^The reviewer answered your questions/);

  const second = await sandbox.plan(PLAN, { session: "another" });
  await open(page, second);
  await page.keyboard.press("ControlOrMeta+Enter");
  expect((await second.answer()).updatedInput).toEqual({ plan: PLAN });
});

test("Close prints nothing and keeps the comments for the next time", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  await comment(page, "retry forever", "Bound this");
  await button(page, "Close").click();
  expect(await run.done).toMatchObject({ code: 0, stdout: "" });

  await open(page, await sandbox.plan(PLAN));
  await expect(page.getByText("Bound this")).toBeVisible();
});

test("a selection is that very occurrence, across blocks too, and after a reload", async ({ page, sandbox }) => {
  sandbox.write("awkward.md", caseFile("awkward.md"));
  const run = await sandbox.start(["annotate", "awkward.md"]);
  await open(page, run);
  await expect(button(page, /^Approve/)).toHaveCount(0);

  await comment(page, "retry", "Third retry", { nth: 3 });
  await comment(page, "Run the tests.", "Second twin", { nth: 1 });
  await comment(page, "target", "After wide text");
  await comment(page, "starts in this", "Across blocks", { to: "and ends inside" });
  await saved(page);
  await page.reload();
  await ready(page);
  await page.getByText("CHECK 8").scrollIntoViewIfNeeded();

  await expect
    .poll(async () => (await highlighted(page)).map((text) => text.replace(/\s/g, "")).sort())
    .toEqual(["Runthetests.", "retry", "startsinthisparagraph,passesboldandcode,andendsinside", "target"]);
  const before = () => [...CSS.highlights.get("comment")].find((each) => `${each}` === "retry").startOffset;
  expect(await page.evaluate(before)).toBe("Then retry, retry, ".length);
  await send(page);
  const { stdout } = await run.done;
  expect(stdout).toContain(
    '(line 97) Feedback on: "retry"\n> Third retry\n\nWhich occurrence: Then retry, retry, «retry» and give up.',
  );
  expect(stdout).toContain('(line 101) Feedback on: "Run the tests."\n> Second twin');
  expect(stdout).toContain('(line 107) Feedback on: "target"');
  expect(stdout).toContain(
    '(lines 109–111) Feedback on: "starts in this paragraph, passes bold and code, and ends inside"',
  );
});

test("a comment can be edited, removed and brought back", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  await comment(page, "retry forever", "First");
  await button(page, "Edit comment").click();
  await page.keyboard.type(" and second");
  await button(page, "Save").click();
  await button(page, "Remove comment").click();
  await expect(page.locator(".comment")).toHaveCount(0);
  await saved(page);

  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".comment-text")).toHaveText("First and second");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".comment-text")).toHaveText("First");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await send(page);
  expect((await run.answer()).message).toContain('(line 9) Feedback on: "retry forever"\n> First and second\n');
});

test("a whole review takes only the keyboard", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Pick the next block");
  await page.keyboard.press("Escape");

  await page.keyboard.type("jjjcShorter heading");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.keyboard.type("/audit TABLE");
  await expect(page.locator(".find output")).toHaveText("1 of 1");
  await expect.poll(() => highlighted(page, "found-current")).toEqual(["audit table"]);
  await page.keyboard.press("Escape");
  await page.keyboard.type("Which one?");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.keyboard.press("ControlOrMeta+Enter");

  const { message } = await run.answer();
  expect(message).toContain('(line 5) Feedback on: "Approach"\n> Shorter heading');
  expect(message).toContain('(line 45) Feedback on: "audit table"\n> Which one?');
});

test("a block is picked with its handle", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  await page.getByText("Keep entries for").hover();
  await button(page, "Pick this block").click();
  await button(page, "Label").click();
  await page.getByRole("menuitem", { name: /Out of scope/ }).click();
  await send(page);
  expect((await run.answer()).message).toContain(
    '(line 8) [🚫 Out of scope] Feedback on: "Keep entries for ten minutes, and drop one when a price-changed event arrives."',
  );
});

test("a direct edit is sent as a diff and leaves the file alone", async ({ page, sandbox }) => {
  const file = sandbox.write("notes.md", "# Notes\n\nShip Friday.\n");
  const run = await sandbox.start(["annotate", "notes.md"]);
  await open(page, run);
  await page.keyboard.press("E");
  await page.getByLabel("Source").fill("# Notes\n\nShip Monday.\n");
  await button(page, "Done").click();
  await saved(page);
  await page.reload();
  await button(page, "Edit comment").click();
  await expect(page.getByLabel("Source")).toHaveValue("# Notes\n\nShip Monday.\n");
  await button(page, "Done").click();
  await send(page);

  expect((await run.done).stdout).toMatch(
    /^# Direct Edits\n.*```diff\n--- a\/notes.md\n.*\n-Ship Friday.\n\+Ship Monday.\n```/s,
  );
  expect(fs.readFileSync(file, "utf8")).toBe("# Notes\n\nShip Friday.\n");
});

for (const gesture of ["paste", "drop"]) {
  test(`an image arrives by ${gesture}, is drawn on and named, and stays in the data directory`, async ({
    page,
    sandbox,
  }) => {
    const run = await sandbox.plan(PLAN);
    await open(page, run);
    if (gesture === "paste") {
      await select(page, "retry forever");
      await page.keyboard.type("See this");
    }
    await giveImage(page, gesture);
    const editor = page.locator(".image-editor");
    await editor.locator("canvas").dragTo(editor.locator("canvas"), { sourcePosition: { x: 20, y: 20 } });
    await editor.getByRole("textbox").fill("login-mockup");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("img", { name: "login-mockup" })).toHaveJSProperty("naturalWidth", 400);
    await send(page);

    const heading = gesture === "paste" ? /> See this\n\n\*\*Attached images:\*\*\n- / : /## Reference Images\n1\. /;
    const [, file] = new RegExp(`${heading.source}\\[login-mockup\\] \`(.*)\``).exec((await run.answer()).message);
    expect(path.dirname(file)).toBe(path.join(sandbox.data, "images"));
    expect(fs.readFileSync(file).subarray(1, 4).toString()).toBe("PNG");
  });
}

test("a tool follows the copied instructions, and its finding joins the feedback", async ({
  page,
  context,
  sandbox,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Copy agent instructions" }).click();
  await expect(page.getByText("Instructions copied")).toBeVisible();
  const instructions = await page.evaluate(() => navigator.clipboard.readText());
  expect(instructions).not.toContain(run.url);

  const [, url, body] = /curl -s (\S+) -H .* -d '(.*)'/.exec(instructions);
  expect((await fetch(url, { method: "POST", body })).status).toBe(201);
  await expect.poll(() => highlighted(page)).toEqual(["retry forever"]);
  expect((await fetch(url.replace("external-annotations", "approve"), { method: "POST" })).status).toBe(403);

  await send(page);
  expect((await run.answer()).message).toContain(
    '(line 9) Feedback on: "retry forever"\n> Bound this.\n\nFrom: my-agent',
  );
});

test("linked documents and code open in place, and comments on each arrive under its name", async ({
  page,
  sandbox,
}) => {
  sandbox.write("index.md", "# Index\n\nRead [[design]], then `src/cart.go:2`. Mind the gap.\n\n![dot](dot.png)\n");
  sandbox.write("dot.png", Buffer.from(PIXEL, "base64"));
  const design = sandbox.write("docs/design.md", "# Design\n\nUse one queue.\n");
  const code = sandbox.write("src/cart.go", "package cart\nvar total int\n");
  const run = await sandbox.start(["annotate", "index.md"]);
  await open(page, run);
  await expect(page.getByRole("img", { name: "dot" })).toHaveJSProperty("naturalWidth", 1);
  await comment(page, "Mind the gap", "On the index");
  await page.getByRole("link", { name: "design" }).click();
  await comment(page, "one queue", "On the design");
  await page.goBack();
  await page.getByRole("link", { name: "src/cart.go:2" }).click();
  await expect(page.locator(".linked-line")).toHaveText("var total int");
  await comment(page, "total", "On the code");
  await send(page);

  const { stdout } = await run.done;
  const order = [
    "# File Feedback",
    "> On the index",
    `# Linked Document Feedback\n\n## ${design}`,
    '### 1. (line 3) Feedback on: "one queue"',
    `# Code File Feedback\n\n## ${code}`,
    '### 1. (line 2) Feedback on: "total"',
  ].map((part) => stdout.indexOf(part));
  expect(order).not.toContain(-1);
  expect(order).toEqual(order.toSorted((a, b) => a - b));
});

test("the outline, find and print reach the far end of a long plan", async ({ page, sandbox }) => {
  const sections = Array.from(
    { length: 1500 },
    (_, i) => `## Step ${i}\n\n${"Words about the step. ".repeat(20)}Mark${i}.`,
  );
  const run = await sandbox.plan(`# Long\n\n${sections.join("\n\n")}\n`);
  await open(page, run);
  await expect(page.getByText("Mark1499.")).toHaveCount(0);

  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("mark1499");
  await expect(page.getByText("Mark1499.")).toBeInViewport();
  await page.keyboard.press("Escape");
  await page.keyboard.type("At the end");
  await expect(page.getByRole("textbox", { name: "Comment" })).toBeInViewport();
  await page.keyboard.press("ControlOrMeta+Enter");

  await page.locator("#outline").evaluate((outline) => outline.scrollTo(0, 700 * 28));
  await button(page, "Step 705").click();
  await expect(page.getByRole("heading", { name: "Step 705", exact: true })).toBeInViewport();
  await page.keyboard.press("]");
  await expect(page.getByText("At the end")).toBeInViewport();

  await page.pdf({ pageRanges: "1" });
  await expect(page.locator("#document h2")).toHaveCount(1500);
});

test("settings are kept in config.json, and the plan is saved to disk and to Obsidian", async ({
  page,
  browser,
  sandbox,
}) => {
  const config = sandbox.write("../data/config.json", '{\n  "someoneElses": [1, 2]\n}\n');
  const vault = path.dirname(sandbox.write("../vault/.keep", ""));
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Settings" }).click();
  await page.getByLabel("Theme").selectOption("dark");
  await page.getByLabel("Save every approved plan here").first().check();
  await page.getByLabel("Vault").fill(vault);
  await page.keyboard.press("Escape");
  await expect
    .poll(() => JSON.parse(fs.readFileSync(config, "utf8")))
    .toEqual({
      someoneElses: [1, 2],
      theme: { mode: "dark" },
      obsidian: { enabled: true, vaultPath: vault },
    });

  const freshProfile = await browser.newPage();
  await freshProfile.goto(run.url);
  await expect(freshProfile.locator("html")).toHaveCSS("color-scheme", "dark");
  await freshProfile.close();

  const download = page.waitForEvent("download");
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Save to disk" }).click();
  expect(fs.readFileSync(await (await download).path(), "utf8")).toBe(PLAN);

  await button(page, "Approve").click();
  await run.done;
  const [note] = fs.readdirSync(path.join(vault, "plannotator"));
  expect(fs.readFileSync(path.join(vault, "plannotator", note), "utf8")).toContain(PLAN);
});

test("commenting and copying work over plain HTTP under another name", async ({ page, context, sandbox }) => {
  const run = await sandbox.plan(PLAN, { env: { PLANNOTATOR_ALLOWED_HOSTS: "devbox.test" } });
  await open(page, { url: run.url.replace("localhost", "devbox.test") });
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await comment(page, "retry forever", "Bound this");
  await button(page, "Preview").click();
  await button(page.getByRole("dialog"), "Copy").click();
  await expect(page.getByText("Feedback copied")).toBeVisible();

  await context.grantPermissions(["clipboard-read"]);
  const reader = await context.newPage();
  await reader.goto(run.url);
  expect(await reader.evaluate(() => navigator.clipboard.readText())).toContain("> Bound this");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test("a tap picks a block, and the comment opens as a sheet", async ({ page, sandbox }) => {
    const run = await sandbox.plan(PLAN);
    await open(page, run);
    await page.getByText("retry forever").tap();
    await button(page, "Comment").tap();
    await page.keyboard.type("Bound this");
    await button(page, "Save").tap();
    await page.getByText("retry forever").tap();
    await expect(page.getByText("Bound this")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    for (const name of ["Close", /^Approve/, "Preview"]) await expect(button(page, name)).toBeInViewport({ ratio: 1 });
    await button(page, /^Send feedback/).tap();
    expect((await run.answer()).message).toContain('(line 9) Feedback on: "On a miss, retry forever');
  });
});
