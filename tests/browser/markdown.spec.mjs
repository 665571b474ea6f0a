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

test("a remote picture loads only on a click", async ({ page, sandbox }) => {
  let requests = 0;
  await page.route("https://images.invalid/**", (route) => {
    requests++;
    return route.fulfill({ contentType: "image/svg+xml", body: '<svg xmlns="http://www.w3.org/2000/svg"/>' });
  });
  await openMarkdown(page, sandbox, "![Badge](https://images.invalid/a.svg)\n\n```\ncode\n```");
  await expect(page.locator(".copy")).toBeAttached();
  expect(requests).toBe(0);
  await page.getByRole("button", { name: "Load from images.invalid" }).click();
  await expect(page.getByRole("img", { name: "Badge" })).toBeVisible();
  expect(requests).toBe(1);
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
