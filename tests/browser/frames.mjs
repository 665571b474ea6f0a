// Pointing at a page in the review's frame, as a reviewer does.
import fs from "node:fs";
import path from "node:path";
import { button, expect, open } from "./harness.mjs";

export const framed = (page) => page.frameLocator(".frame-window iframe");
export const frameOf = async (page) => (await page.locator(".frame-window iframe").elementHandle()).contentFrame();
export const toolbar = (page) => page.getByRole("toolbar", { name: "Annotate" });

/** Feedback without what differs between runs and machines: comment ids, and sizes that depend on fonts. */
export const steady = (feedback) =>
  feedback.replace(/(Comment id: )`\w{6}`/g, "$1`ID`").replace(/`\d+×\d+ at \d+,\d+ in a \d+×\d+ viewport`/g, "`BOX`");

export const expected = (name) => fs.readFileSync(path.join(import.meta.dirname, "expected", name), "utf8");

/** Waits until the frame shows this element and takes clicks as pointing. */
export async function pointable(page, selector) {
  await expect(framed(page).locator(selector).first()).toHaveCSS("cursor", "default");
}

export async function openFramed(page, run, selector = "h1") {
  await open(page, run);
  await pointable(page, selector);
}

export async function use(page) {
  await button(page, "Use").click();
  await expect(framed(page).locator("body")).toHaveCSS("cursor", "auto");
}

export async function point(page) {
  await button(page, "Point").click();
  await pointable(page, "body");
}

export async function write(page, words) {
  await button(toolbar(page), "Comment").click();
  await page.keyboard.type(words);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator(".comment-text", { hasText: words })).toBeAttached();
}

/** Clicks an element, shift-clicks the others, and comments on them. */
export async function commentOn(page, selectors, words, click = {}) {
  for (const [i, selector] of [selectors].flat().entries()) {
    await framed(page)
      .locator(selector)
      .click({ modifiers: i > 0 ? ["Shift"] : [], force: true, ...click });
    await expect(page.locator(".frame-box.picked")).toHaveCount(i + 1);
  }
  await write(page, words);
}

/** Drags the mouse over the nth occurrence of text in the first text node of an element. */
export async function selectIn(page, selector, text, nth = 0) {
  const element = framed(page).locator(selector);
  const box = await element.evaluate(
    ({ firstChild: node }, [text, nth]) => {
      const at = node.data.split(text, nth + 1).join(text).length;
      const range = new Range();
      range.setStart(node, at);
      range.setEnd(node, at + text.length);
      return range.getBoundingClientRect().toJSON();
    },
    [text, nth],
  );
  const { x, y } = await page.locator(".frame-window iframe").boundingBox();
  await page.mouse.move(x + box.left + 1, y + box.top + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(x + box.right - 1, y + box.top + box.height / 2, { steps: 3 });
  await page.mouse.up();
  await expect(toolbar(page)).toBeVisible();
}

export const highlightedIn = async (page, name = "comment") =>
  (await frameOf(page)).evaluate((name) => [...(CSS.highlights.get(`plannotator-${name}`) ?? [])].map(String), name);
