import { button, caseFile, comment, expect, highlighted, open, ready, saved, select, send, test } from "./harness.mjs";

const PLAN = caseFile("plan.md");
const editors = (page) => page.getByRole("textbox", { name: "Comment" });

test("after kill -9 and a rerun every comment is back, the half-typed one too, though the text changed", async ({
  page,
  sandbox,
}) => {
  const first = await sandbox.plan(PLAN);
  await open(page, first);
  await comment(page, "ten minutes", "Too long");
  await comment(page, "Log each miss to the audit table.", "Noisy");
  await page.getByRole("radio", { name: /Redis/ }).check();
  await select(page, "retry forever");
  await page.keyboard.type("Half a thou");
  await saved(page);
  await first.kill();
  await page.goto("about:blank");
  await page
    .context()
    .newCDPSession(page)
    .then((cdp) => cdp.send("Storage.clearDataForOrigin", { origin: new URL(first.url).origin, storageTypes: "all" }));

  const revised = PLAN.replace("# Cache the price lookups", "# Prices\n\nA new opening.").replace(
    "Log each miss to the audit table.\n\n",
    "",
  );
  const second = await sandbox.plan(revised);
  await open(page, second);
  await expect(editors(page)).toHaveValue("Half a thou");
  await expect(page.getByRole("radio", { name: /Redis/ })).toBeChecked();
  await expect(page.locator(".comment", { hasText: "Noisy" })).toContainText("outdated");
  await expect.poll(() => highlighted(page)).toEqual(["ten minutes", "retry forever"]);
  await send(page);

  const { message } = await second.answer();
  expect(message).toContain('(line 10) Feedback on: "ten minutes"\n> Too long');
  expect(message).toContain('(line 11) Feedback on: "retry forever"\n> Half a thou');
  expect(message).toContain('(outdated) Feedback on: "Log each miss to the audit table."\n> Noisy');
});

test("half-typed text outlasts Escape, a click elsewhere and a second comment box", async ({ page, sandbox }) => {
  await open(page, await sandbox.plan(PLAN));
  await select(page, "ten minutes");
  await page.keyboard.type("First half");
  await page.keyboard.press("Escape");
  await page.getByRole("heading", { name: "Approach" }).click();
  await select(page, "retry forever");
  await page.keyboard.type("Second half");
  await page.reload();
  await expect(editors(page).first()).toHaveValue("First half");
  await expect(editors(page).last()).toHaveValue("Second half");
});

test("when the agent has gone the page says so, takes comments, and a rerun takes the tab over", async ({
  page,
  sandbox,
}) => {
  const first = await sandbox.plan(PLAN);
  await open(page, first);
  await comment(page, "ten minutes", "Before");
  expect(await first.kill("SIGTERM")).toMatchObject({ code: 143, stdout: "" });
  await expect(page.getByText("Claude Code has gone.")).toBeVisible();
  await comment(page, "retry forever", "After");
  await saved(page);

  const second = await sandbox.plan(PLAN);
  await page.waitForURL(second.url);
  await ready(page);
  expect(sandbox.opened()).toEqual([first.url]);
  await send(page);
  expect((await second.answer()).message).toMatch(/> Before.*> After/s);
});

test("feedback sent after the caller has gone is on disk, and is a draft again when the same plan returns", async ({
  page,
  sandbox,
}) => {
  const first = await sandbox.plan(PLAN);
  await open(page, first);
  await first.kill();
  await expect(page.getByText("Claude Code has gone.")).toBeVisible();
  await comment(page, "retry forever", "Late but kept");
  await send(page);
  await expect(page.getByRole("heading", { name: "Feedback saved" })).toBeVisible();

  const [, ...command] = (await page.locator(".ending code").textContent()).split(" ");
  expect((await sandbox.spawn(command).done).stdout).toMatch(/^YOUR PLAN WAS NOT APPROVED.*> Late but kept/s);

  const second = await sandbox.plan(PLAN);
  await page.waitForURL(second.url);
  await send(page);
  expect((await second.answer()).message).toContain("> Late but kept");
});

test("a caller that stops reading counts as gone", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  run.child.stdout.destroy();
  await expect(page.getByText("Claude Code has gone.")).toBeVisible();
  expect((await run.done).code).toBe(1);
});

test("with the gateway gone too, comments wait in the browser and join the rerun", async ({ page, sandbox }) => {
  const first = await sandbox.plan(PLAN);
  await open(page, first);
  first.child.kill("SIGSTOP"); // or it would revive the gateway
  process.kill(sandbox.gatewayPid(), "SIGKILL");
  await first.kill();
  await expect(page.getByText("kept in this browser")).toBeVisible();
  await comment(page, "retry forever", "Written offline");
  await expect(button(page, /^Send feedback/)).toBeDisabled();

  const env = { PLANNOTATOR_PORT: new URL(first.url).port };
  const second = await sandbox.plan(PLAN.replace("## Approach", "New line.\n\n## Approach"), { env });
  await page.waitForURL(second.url);
  await send(page);
  expect((await second.answer()).message).toContain('(line 11) Feedback on: "retry forever"\n> Written offline');
});

test("a review goes on when the gateway is killed", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  await open(page, run);
  const before = sandbox.gatewayPid();
  process.kill(before, "SIGKILL");
  await comment(page, "retry forever", "Still here");
  await send(page);
  expect((await run.answer()).message).toContain("> Still here");
  expect(sandbox.gatewayPid()).not.toBe(before);
});

test("only closing the last tab dismisses: a reload, one tab of two and a lost connection do not", async ({
  context,
  sandbox,
}) => {
  const review = async (session) => {
    const run = await sandbox.plan(PLAN, { session });
    const page = await context.newPage();
    await open(page, run);
    return { run, page };
  };
  const reloaded = await review("reloaded");
  await reloaded.page.reload();

  const twoTabs = await review("two tabs");
  await open(await context.newPage(), twoTabs.run);
  await twoTabs.page.close({ runBeforeUnload: true });

  // A sleeping laptop or a locked phone drops the socket, and the page cannot say goodbye.
  const asleep = { run: await sandbox.plan(PLAN, { session: "asleep" }), page: await context.newPage() };
  let awake = true;
  const sockets = [];
  await asleep.page.routeWebSocket(/./, (socket) => awake && sockets.push(socket.connectToServer()));
  await open(asleep.page, asleep.run);
  awake = false;
  for (const socket of sockets) await socket.close({ code: 1000 });

  const closed = await review("closed");
  await comment(closed.page, "retry forever", "Kept for later");
  await saved(closed.page);
  await closed.page.close({ runBeforeUnload: true });

  // Its grace began last, so the others' would have run out before it.
  expect(await closed.run.done).toMatchObject({ code: 0, stdout: "" });
  for (const { run } of [reloaded, twoTabs, asleep]) expect(run.child.exitCode).toBeNull();
  await expect((await review("closed")).page.getByText("Kept for later")).toBeVisible();
  // An open tab would have its session resumed while the data directory is being removed.
  for (const page of context.pages()) await page.close();
});

test("a tab decides only its own review, and two reviews of one file share the draft", async ({
  page,
  context,
  sandbox,
}) => {
  sandbox.write("plan.md", PLAN);
  const one = await sandbox.start(["annotate", "plan.md", "--gate", "--json"]);
  const two = await sandbox.start(["annotate", "plan.md", "--gate", "--json"]);
  const other = await context.newPage();
  await open(page, one);
  await open(other, two);
  await comment(page, "ten minutes", "From one");
  await comment(other, "retry forever", "From two");
  await expect(page.getByText("From two")).toBeVisible();
  await send(page);

  expect(JSON.parse((await one.done).stdout).feedback).toMatch(/From one.*From two/s);
  await expect(button(other, "Approve")).toBeVisible();
  expect(two.child.exitCode).toBeNull();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Waiting for the next round" })).toBeVisible();
  expect(page.url()).toBe(one.url);
});

test("a hook that cannot carry notes offers only Send feedback once there are comments", async ({ page, sandbox }) => {
  await open(page, await sandbox.start(["annotate-last", "--stdin", "--hook"], { stdin: PLAN }));
  await expect(button(page, "Approve")).toBeVisible();
  await comment(page, "retry forever", "Bound this");
  await expect(button(page, /^Approve/)).toHaveCount(0);
});

test("the home page tells an unpaired browser nothing, and a paired one what waits", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  const home = new URL("/", run.url).href;
  await page.goto(home);
  await expect(page.getByRole("heading", { name: "Pair this browser" })).toBeVisible();
  expect(await page.content()).not.toContain("price lookups");

  await page.goto((await sandbox.spawn(["sessions", "--open"]).done).stdout.trim());
  await ready(page);
  expect(page.url()).toBe(run.url);
  await page.goto(home);
  await expect(page.getByRole("link", { name: /Cache the price lookups/ })).toHaveAttribute(
    "href",
    new URL(run.url).pathname,
  );

  await sandbox.plan("# Another plan", { session: "another" });
  await expect(page.getByRole("heading", { name: "2 reviews waiting" })).toBeVisible();
  await run.api("exit", {});
  await expect(page.getByRole("heading", { name: "1 review waiting" })).toBeVisible();
});

test("typing goes on unbroken when a resumed session answers before its socket does", async ({ page, sandbox }) => {
  const run = await sandbox.plan(PLAN);
  let reachable = true;
  await page.routeWebSocket(/\/live/, (socket) => (reachable ? socket.connectToServer() : socket.close()));
  await open(page, run);
  await page.keyboard.press("g");
  for (const words of ["One ", "two ", "three "]) {
    await page.keyboard.type(words);
    await saved(page);
  }
  reachable = false;
  await run.kill();
  for (const words of ["4", "5"]) {
    await page.keyboard.type(words);
    await saved(page);
  }
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("One two three 45");
});

test("late feedback says that the agent may not have seen it when another plan returns", async ({ page, sandbox }) => {
  const first = await sandbox.plan(PLAN);
  await open(page, first);
  await first.kill();
  await expect(page.getByText("Claude Code has gone.")).toBeVisible();
  await comment(page, "retry forever", "Late");
  await send(page);
  await expect(page.getByRole("heading", { name: "Feedback saved" })).toBeVisible();
  await sandbox.plan(`${PLAN}\nOne more line.\n`);
  await expect(page.locator(".comment", { hasText: "Late" })).toContainText("may not have seen this");
});
