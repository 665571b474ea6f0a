import { button, comment, expect, open, openMarkdown, printed, REPLY_HINT, send, test } from "./harness.mjs";

const FLOW = `flowchart LR
  %% checkout
  A[Cart] --> B
  B[Pay] -->|ok| C
  subgraph back [Back end]
    C[(Store)]
  end
  A --> B
`;
const GRAPH = `digraph {
  rankdir=LR
  cart -> pay [label="next"]
  subgraph cluster_back {
    label="Back end"
    pay [label="Pay now"]
  }
}
`;

const drawn = (page, label) => page.locator(".drawing").getByText(label, { exact: true }).last();
const widthOf = async (locator) => (await locator.boundingBox()).width;

async function type(page, words) {
  await expect(page.locator(".comment textarea")).toBeFocused();
  await page.keyboard.type(words);
  await page.keyboard.press("ControlOrMeta+Enter");
}

async function commentOn(page, label, words) {
  await drawn(page, label).click();
  await type(page, words);
}

const feedback = (...entries) =>
  `${[
    "# File Feedback",
    `The reviewer left ${entries.length} comment${entries.length > 1 ? "s" : ""} on this file.`,
    ...entries.map((entry, i) => `## ${i + 1}. ${entry}\n\nComment id: \`ID\``),
    "---",
    REPLY_HINT,
  ].join("\n\n")}\n`;

test("a Mermaid file takes comments on a node, an edge and a cluster", async ({ page, sandbox }) => {
  const run = await sandbox.start(["annotate", sandbox.write("flow.MMD", FLOW)]);
  await open(page, run);
  await commentOn(page, "Pay", "Add a retry");
  await commentOn(page, "ok", "And on failure?");
  await commentOn(page, "Back end", "Name the service");
  await button(page, "Comment on a part").click();
  await page.getByRole("menuitem", { name: "A → B (2)" }).click();
  await type(page, "Said twice");
  await page.reload();
  await expect(page.locator(".node.commented")).toHaveText("Pay");
  await send(page);
  expect(await printed(run)).toBe(
    feedback(
      '(line 4) Feedback on: "Pay"\nDiagram node Pay (B), line 4\n> Add a retry',
      '(line 4) Feedback on: "ok"\nDiagram edge ok (B → C), line 4\n> And on failure?',
      '(line 5) Feedback on: "Back end"\nDiagram cluster Back end (back), line 5\n> Name the service',
      '(line 8) Feedback on: "A → B"\nDiagram edge (A → B), line 8\n> Said twice',
    ),
  );
});

test("a Graphviz file zooms and pans, and its comments follow an edit", async ({ page, sandbox }) => {
  const run = await sandbox.start(["annotate", sandbox.write("graph.gv", GRAPH)]);
  await open(page, run);
  await commentOn(page, "Pay now", "Too eager");
  await commentOn(page, "next", "Say when");

  const svg = page.locator(".drawing > svg");
  await button(page, "Fit").click();
  const fitted = await widthOf(svg);
  for (let i = 0; i < 4; i++) await button(page, "Zoom in").click();
  expect(await widthOf(svg)).toBeGreaterThan(3 * fitted);
  const before = await svg.boundingBox();
  await page.mouse.move(500, 400);
  await page.mouse.down();
  await page.mouse.move(400, 400, { steps: 4 });
  await page.mouse.up();
  expect((await svg.boundingBox()).x).toBeCloseTo(before.x - 100, -1);
  await expect(page.locator(".comment textarea")).toHaveCount(0);
  await button(page, "Fit").click();
  expect(await widthOf(svg)).toBeCloseTo(fitted, -1);

  sandbox.write("graph.gv", `// Checkout\n\n${GRAPH.replace("rankdir=LR", "extra")}`);
  await expect(drawn(page, "extra")).toBeVisible();
  await expect(page.locator(".node.commented text")).toHaveText("Pay now");
  await send(page);
  expect(await printed(run)).toBe(
    feedback(
      '(line 5) Feedback on: "next"\nDiagram edge next (cart → pay), line 5\n> Say when',
      '(line 8) Feedback on: "Pay now"\nDiagram node Pay now (pay), line 8\n> Too eager',
    ),
  );
});

test("a fence pops out, and its comment has the line of the file", async ({ page, sandbox }) => {
  const run = await openMarkdown(
    page,
    sandbox,
    "# Login\n\n- The exchange:\n\n  ```mermaid\n  sequenceDiagram\n    A->>B: hello\n    A->>B: token\n  ```\n",
  );
  await button(page, "Pop out").click();
  expect(await widthOf(page.locator(".drawing"))).toBe(page.viewportSize().width);
  await commentOn(page, "token", "Signed?");
  await page.keyboard.press("Escape");
  await expect(button(page, "Pop out")).toBeVisible();
  await send(page);
  expect(await printed(run)).toBe(
    feedback('(line 8) Feedback on: "token"\nDiagram edge token (A → B), line 8\n> Signed?'),
  );
});

for (const [name, source, message] of [
  ["bad.mermaid", "flowchart LR\n  A --> oops[\n", /line \d/i],
  ["bad.dot", "digraph {\n  oops -> ;\n}\n", /syntax error in line 2/],
]) {
  test(`${name} shows its syntax error beside a source that takes comments`, async ({ page, sandbox }) => {
    const run = await sandbox.start(["annotate", sandbox.write(name, source)]);
    await open(page, run);
    await expect(page.locator(".drawing-error")).toContainText(message);
    await comment(page, "oops", "Finish this");
    await send(page);
    expect(await printed(run)).toBe(feedback('(line 2) Feedback on: "oops"\n> Finish this'));
  });
}
