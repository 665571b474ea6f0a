import AxeBuilder from "@axe-core/playwright";
import { caseFile, comment, expect, openMarkdown, send, test } from "./harness.mjs";

test("awkward markdown stays whole, and none of it runs", async ({ page, sandbox }) => {
  await openMarkdown(page, sandbox, caseFile("awkward.md"));
  await page.getByRole("link", { name: "the last section" }).click();
  await expect(page.locator("#h-the-end")).toBeInViewport();
  await expect(page.locator(".chunk > p[data-b]", { hasText: /^CHECK \d+$/ })).toHaveCount(10);
  await page.getByText("A script link").click();
  await expect(page.locator(".prose :is(script, video, [onerror], [href^=javascript])")).toHaveCount(0);
  expect(await page.title()).not.toMatch(/\bran\b|link-ran/);
});

test("the page's text is at the offsets that the server gives", async ({ page, sandbox }) => {
  await openMarkdown(
    page,
    sandbox,
    `${caseFile("showcase.md")}\n${caseFile("awkward.md")}\n<table>loose<td><pre>\nedge</table>`,
  );
  for (const chunk of await page.locator(".chunk").all()) {
    await chunk.scrollIntoViewIfNeeded();
    await expect(chunk).not.toHaveAttribute("data-pending");
  }
  await expect(page.locator(".drawing > svg")).toHaveCount(2);
  const onPage = await page.locator("[data-b]").evaluateAll((blocks) =>
    blocks.flatMap((block) => {
      const copy = block.cloneNode(true);
      for (const chrome of copy.querySelectorAll("[data-chrome]")) chrome.remove();
      return [...copy.textContent.matchAll(/e/gi)].map((e) => ({ block: Number(block.dataset.b), offset: e.index }));
    }),
  );
  const { matches } = await page.evaluate(async () => (await fetch(`${location.pathname}/api/find?q=e`)).json());
  expect(onPage.length).toBeGreaterThan(300);
  expect(matches.map((match) => match.from)).toEqual(onPage);
});

test("a word after emoji, an entity and escapes is reported exactly", async ({ page, sandbox }) => {
  const run = await openMarkdown(page, sandbox, caseFile("awkward.md"));
  await page.getByRole("link", { name: "the last section" }).click();
  await comment(page, "target", "Which one?");
  await send(page);
  expect((await run.done).stdout).toContain('(line 107) Feedback on: "target"');
});

test("diagrams and formulas are drawn, follow the theme, and explain their errors", async ({ page, sandbox }) => {
  const fence = (language, source) => `\`\`\`${language}\n${source}\n\`\`\`\n`;
  await openMarkdown(
    page,
    sandbox,
    `$x^2$\n${fence("dot", 'digraph { a [URL="javascript:1"] }')}${fence("mermaid", "graph LR\nA --> B")}` +
      `${fence("dot", "digraph { a ->")}${fence("mermaid", 'graph LR\nA@{ img: "/a.png" }')}`,
  );
  const diagram = (n) => page.locator(".diagram").nth(n);
  await expect(page.locator(".katex")).toBeVisible();
  await expect(diagram(0).locator(".drawing > svg")).toBeVisible();
  expect(await diagram(0).locator(".drawing > svg").innerHTML()).not.toContain("javascript");
  await expect(diagram(2)).toHaveText(/digraph \{ a ->.*syntax error/s);
  await expect(diagram(3)).toContainText("would load a picture");
  await expect(diagram(1).locator(".drawing > svg")).toBeVisible();
  const fill = () => diagram(1).evaluate((element) => getComputedStyle(element.querySelector(".node rect")).fill);
  const light = await fill();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(fill).not.toBe(light);
});

/** Answers every request for a made-up host with a picture, and lists them. */
async function watchRemote(page) {
  const requests = [];
  await page.route(/^https?:\/\/[^/]*\.invalid\//, (route) => {
    requests.push(route.request());
    if (route.request().url().includes("gone")) return route.abort();
    const body = '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40"/>';
    return route.fulfill({ contentType: "image/svg+xml", body });
  });
  return requests;
}

test("a remote picture loads only on a click", async ({ page, sandbox }) => {
  const requests = await watchRemote(page);
  const pictures = "![Badge](https://images.invalid/a.svg) ![Lost](https://gone.invalid/b.png)";
  await openMarkdown(page, sandbox, `${pictures}\n\n\`\`\`\ncode\n\`\`\``);
  await expect(page.locator(".copy")).toBeAttached();
  expect(requests).toEqual([]);
  await page.getByRole("button", { name: "Load from images.invalid" }).click();
  const frame = page.getByTitle("Badge");
  await expect(frame.contentFrame().getByRole("img", { name: "Badge" })).toBeVisible();
  await expect.poll(() => frame.boundingBox()).toMatchObject({ width: 120, height: 40 });
  expect(requests.map((request) => request.url())).toEqual(["https://images.invalid/a.svg"]);
  expect(requests[0].headers().referer).toBeFalsy();
  await page.getByRole("button", { name: "Load from gone.invalid" }).click();
  await expect(page.getByRole("button", { name: "Could not load; try again" })).toBeVisible();
});

test("the browser refuses whatever a diagram could load during layout", async ({ page, sandbox }) => {
  const requests = await watchRemote(page);
  const diagrams = [
    'graph LR\nA@{ img: "https://images.invalid/node.png" }',
    'sequenceDiagram\nparticipant A\nproperties A: {"icon": "https://images.invalid/icon.png"}\nA->>A: hi',
  ];
  await openMarkdown(page, sandbox, diagrams.map((source) => `\`\`\`mermaid\n${source}\n\`\`\``).join("\n"));
  await expect(page.locator(".drawing-error")).toHaveCount(2);
  // Markup as a diagram that passed those checks would leave it in the page.
  await page.evaluate(() => {
    window.refused = new Set();
    document.addEventListener("securitypolicyviolation", (event) => window.refused.add(new URL(event.blockedURI).host));
    document.body.insertAdjacentHTML(
      "beforeend",
      `<img src="https://img.invalid/"><svg><image href="https://svg.invalid/" width="9" height="9"/></svg>
      <p style="background: url(https://css.invalid/)">a</p><style>@import "https://sheet.invalid/";</style>
      <iframe src="https://frame.invalid/"></iframe>`,
    );
  });
  await expect
    .poll(() => page.evaluate(() => [...window.refused].sort()))
    .toEqual(["css.invalid", "frame.invalid", "img.invalid", "sheet.invalid", "svg.invalid"]);
  expect(requests).toEqual([]);
});

test("a code block is copied without its fence", async ({ page, context, sandbox }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openMarkdown(page, sandbox, "```go\nif a < b {\n}\n```");
  await page.locator(".code").getByRole("button", { name: "Copy" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("if a < b {\n}");
});

for (const colorScheme of ["light", "dark"]) {
  test(`every kind of block is accessible and fits a phone, in ${colorScheme}`, async ({ page, sandbox }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 4000 });
    await openMarkdown(page, sandbox, caseFile("showcase.md"));
    await expect(page.locator(".drawing > svg")).toHaveCount(2);
    expect((await new AxeBuilder({ page }).include(".prose").analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  });
}
