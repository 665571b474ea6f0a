import AxeBuilder from "@axe-core/playwright";
import { button, caseFile, comment, expect, highlighted, open, ready, select, send, test } from "./harness.mjs";

const [ONE, TWO, PLAN] = ["revision-1.md", "revision-2.md", "plan.md"].map(caseFile);
const card = (page, words) => page.locator(".comment", { hasText: words });

/** Sends four comments on the first revision, and returns the feedback. */
async function roundOne(page, sandbox) {
  const run = await sandbox.plan(ONE);
  await open(page, run);
  await comment(page, "Keep entries for ten minutes.", "Why ten");
  await comment(page, "Flush the cache on every deploy.", "And staging");
  await comment(page, "Log each miss to the audit table.", "Too noisy");
  await comment(page, "Run the tests.", "Which tests", { nth: 1 });
  await send(page);
  return (await run.answer()).message;
}

async function nextRound(page, sandbox, text) {
  const run = await sandbox.plan(text);
  await page.waitForURL(run.url);
  await ready(page);
  return run;
}

test("round two opens in the same tab, with what became of each comment", async ({ page, sandbox }) => {
  const [, id] = /And staging\n\nComment id: `(\w+)`/.exec(await roundOne(page, sandbox));
  await sandbox.spawn(["reply", id, "Staging is in now."]).done;
  await sandbox.plan(TWO, { session: "a stranger" });
  const run = await nextRound(page, sandbox, TWO);

  expect(sandbox.opened()).not.toContain(run.url);
  await expect(page).toHaveTitle(/Round 2 is ready/);
  await expect(page.locator("#view-bar")).toContainText("4 comments: 1 changed, 1 removed, 2 untouched");
  await expect(card(page, "And staging").locator(".before-after p")).toHaveText([
    "Flush the cache on every deploy.",
    "Flush the cache on every deploy, staging included.",
  ]);
  await expect(card(page, "And staging")).toContainText("Staging is in now.");
  await expect(card(page, "Too noisy")).toContainText("Log each miss to the audit table.");
  const { round, comments } = await run.api("round");
  expect(round).toBe(2);
  expect(comments.map(({ state, line }) => [state, line])).toEqual([
    ["unchanged", 5],
    ["changed", 7],
    ["removed", undefined],
    ["unchanged", 19],
  ]);

  await expect(page.locator("#document ins", { hasText: "staging included" })).toBeVisible();
  await expect(page.locator(".unasked", { hasText: "Keys" })).toBeVisible();
  await expect(page.locator(".unasked", { hasText: "staging included" })).toHaveCount(0);
  await button(page, "Only changes").click();
  await expect(page.getByText("Keep entries for ten minutes.")).toBeHidden();
  await button(page, "Hide").click();
  await expect(page.locator("#document ins")).toHaveCount(0);
});

test("one key resolves, replies or sends again, and round three follows on", async ({ page, sandbox }) => {
  await roundOne(page, sandbox);
  const second = await nextRound(page, sandbox, TWO);
  await page.keyboard.type("]s");
  await expect(page.locator(".comment.active")).toContainText("And staging");
  await page.keyboard.type("ee");
  await expect(page.locator(".comment.active")).toContainText("Which tests");
  await page.keyboard.type("rThe slow ones");
  await page.keyboard.press("ControlOrMeta+Enter");
  await send(page);

  const { message } = await second.answer();
  expect(message).toContain('(line 5) Feedback on: "Keep entries for ten minutes."\n> Why ten\n\n**Sent again:**');
  expect(message).toContain(
    '(line 19) Feedback on: "Run the tests."\n> The slow ones\n\n**Follows an earlier comment:** Which tests',
  );
  expect(message).not.toContain("staging");

  const third = await nextRound(page, sandbox, TWO.replace("ten minutes", "five minutes"));
  await expect(page.locator("#view-bar")).toContainText("2 comments: 1 changed, 1 untouched");
  expect((await third.api("round")).comments.map((each) => each.resolved)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);

  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Compare versions" }).click();
  await page.getByLabel("From").selectOption({ index: 0 });
  await page.getByRole("dialog").getByLabel(/^To/).selectOption({ index: 1 });
  await button(page, "Compare").click();
  await expect(page.getByText("This is an earlier version.")).toBeVisible();
  await expect(page.locator("#document ins", { hasText: "staging included" })).toBeVisible();
  await expect(page.locator("#document")).not.toContainText("five");
});

test("a deletion, a replacement and a direct edit each say whether they were applied", async ({ page, sandbox }) => {
  const first = await sandbox.plan(PLAN);
  await open(page, first);
  for (const [text, replacement] of [
    ["ten minutes", "one minute"],
    ["retry forever", "give up"],
  ]) {
    await select(page, text);
    await page.keyboard.type(`=${replacement}`);
    await page.keyboard.press("ControlOrMeta+Enter");
  }
  await select(page, "Log each miss to the audit table.");
  await page.keyboard.press("Delete");
  await page.keyboard.press("E");
  await page.getByLabel("Source").fill(PLAN.replace("## Rollout", "## Release"));
  await button(page, "Done").click();
  await send(page);
  await first.done;

  const revised = PLAN.replace("ten minutes", "one minute")
    .replace(
      "retry forever until the pricing service answers",
      "retry three times with backoff, then fail the checkout",
    )
    .replace("Log each miss to the audit table.\n\n", "")
    .replace("## Rollout", "## Release");
  const second = await nextRound(page, sandbox, revised);
  expect((await second.api("round")).comments.map(({ state, applied }) => [state, applied])).toEqual([
    ["changed", true],
    ["changed", false],
    ["removed", true],
    ["changed", true],
  ]);
  await expect(card(page, "give up")).toContainText("not applied");
});

test("a file that changes on disk updates in place, and its comments follow", async ({ page, sandbox }) => {
  sandbox.write("plan.md", ONE);
  const run = await sandbox.start(["annotate", "plan.md"]);
  await open(page, run);
  await comment(page, "Log each miss to the audit table.", "Too noisy");
  await select(page, "Run the tests.", { nth: 1 });
  await page.keyboard.type("Which");
  sandbox.write("plan.md", TWO);

  await expect(page.locator("#document ins", { hasText: "staging included" })).toBeVisible();
  await page.keyboard.type(" tests");
  await expect.poll(() => highlighted(page)).toEqual(["Run the tests."]);
  await expect(card(page, "Too noisy")).toContainText("outdated");
  await send(page);
  expect((await run.done).stdout).toMatch(/\(line 19\) Feedback on: "Run the tests."\n> Which tests.*\(outdated\)/s);
});

test("an approval of text that has just changed shows the change instead", async ({ page, sandbox }) => {
  sandbox.write("plan.md", ONE);
  const run = await sandbox.start(["annotate", "plan.md", "--gate"]);
  await open(page, run);
  await page.route("**/api/approve", (route) => sandbox.write("plan.md", TWO) && route.continue(), { times: 1 });
  await button(page, "Approve").click();
  await expect(page.locator("#document ins", { hasText: "staging included" })).toBeVisible();
  expect(run.child.exitCode).toBeNull();
  await button(page, "Approve").click();
  expect((await run.done).stdout).toBe("The user approved.\n");
});

test("a background tab raises a notification when the next round is ready", async ({ page, sandbox }) => {
  await page.addInitScript(() => {
    document.hasFocus = () => false;
    window.Notification = class {
      static permission = "granted";
      constructor(title) {
        window.notified = title;
      }
    };
  });
  const first = await sandbox.plan(ONE);
  await open(page, first);
  await comment(page, "ten minutes", "Why ten");
  expect(await page.evaluate(() => window.notified)).toBeUndefined();
  await send(page);
  await first.done;
  await nextRound(page, sandbox, TWO);
  expect(await page.evaluate(() => window.notified)).toBe("Round 2 is ready");
});

for (const colorScheme of ["light", "dark"]) {
  test(`round two has no serious accessibility finding in ${colorScheme}`, async ({ page, sandbox }) => {
    await page.emulateMedia({ colorScheme });
    await roundOne(page, sandbox);
    await nextRound(page, sandbox, TWO);
    await select(page, "product id");
    await page.keyboard.type("An open editor");
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter((each) => ["serious", "critical"].includes(each.impact));
    expect(serious.map((each) => [each.id, each.nodes.map((node) => node.html)])).toEqual([]);
  });
}
