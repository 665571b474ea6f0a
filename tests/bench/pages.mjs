// Times HTML files and live apps in a review, beside the same page opened directly: node tests/bench/pages.mjs [RUNS]
import fs from "node:fs";
import { chromium } from "playwright-core";
import { chromiumPath } from "../browser/chromium.mjs";
import { listen, startVite } from "../browser/devserver.mjs";
import { Sandbox } from "../browser/harness.mjs";

const runs = Number(process.argv[2] ?? 5);
const now = () => performance.timeOrigin + performance.now();
const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

async function file(sandbox, bytes) {
  const section = (n) =>
    `<section><h2>Part ${n}</h2><p>${"Words of <b>a</b> long report &amp; its notes. ".repeat(12)}</p></section>\n`;
  let html = "<!doctype html><h1>Report</h1>\n";
  for (let n = 0; html.length < bytes - 1000; n++) html += section(n);
  const target = sandbox.write("report.html", html);
  return { target, ...(await listen((_, response) => response.end(fs.readFileSync(target)))) };
}

async function app(sandbox, modules) {
  const vite = await startVite(sandbox);
  const names = Array.from({ length: modules }, (_, n) => `part${n}.js`);
  for (const name of names) sandbox.write(`src/${name}`, `export const name = "${name}";\n`);
  vite.edit("import", `${names.map((name) => `import "./${name}";\n`).join("")}import`);
  return { target: vite.url, ...vite };
}

const WORKLOADS = {
  "HTML, 8 KB": (sandbox) => file(sandbox, 8_000),
  "HTML, 2 MB": (sandbox) => file(sandbox, 2 << 20),
  "Vite app": (sandbox) => app(sandbox, 0),
  "Vite app, 1000 modules": (sandbox) => app(sandbox, 1000),
};

// Runs in every frame, and reports the first frame that is drawn with the page's heading in it.
function probe() {
  const look = () => (document.querySelector("h1:not([class])") ? setTimeout(painted) : requestAnimationFrame(look));
  const painted = () => window.reportPaint(performance.timeOrigin + performance.now());
  requestAnimationFrame(look);
}

async function timed(browser, start, after) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  let report;
  const painted = new Promise((resolve) => {
    report = resolve;
  });
  await page.exposeFunction("reportPaint", report);
  await page.addInitScript(probe);
  await page.waitForTimeout(500); // the new renderer finishes starting
  const started = now();
  await page.goto(await start(), { waitUntil: "commit" });
  const result = { paint: (await painted) - started, ...(await after?.(page)) };
  await page.close();
  return result;
}

async function pick(page) {
  const frame = page.frames()[1];
  await frame.waitForLoadState();
  const { x, y } = await frame.locator("h1").boundingBox();
  await page.waitForTimeout(500);
  await page.mouse.move(x + 5, y + 5);
  const shown = page.waitForFunction(
    () => document.querySelector(".toolbar") && performance.timeOrigin + performance.now(),
  );
  const started = now();
  await page.mouse.click(x + 5, y + 5);
  return { pick: (await (await shown).jsonValue()) - started };
}

const browser = await chromium.launch({
  executablePath: chromiumPath,
  args: [
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1",
  ],
});
for (const [name, make] of Object.entries(WORKLOADS)) {
  const project = new Sandbox();
  const subject = await make(project);
  await timed(browser, () => subject.url); // Vite compiles on the first visit
  const [direct, reviewed] = [[], []];
  for (let run = 0; run < runs; run++) {
    const sandbox = new Sandbox(); // with no gateway running
    direct.push(await timed(browser, () => subject.url));
    reviewed.push(await timed(browser, async () => (await sandbox.start(["annotate", subject.target])).url, pick));
    sandbox.close();
  }
  console.log(name, {
    "opened directly (ms)": median(direct.map((each) => each.paint)),
    "command to paint (ms)": median(reviewed.map((each) => each.paint)),
    "click to toolbar (ms)": median(reviewed.map((each) => each.pick)),
  });
  await subject.stop();
  project.close();
}
await browser.close();
