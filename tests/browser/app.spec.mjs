// Live apps: a real Vite dev server with React, behind the review's proxy.
import { freePort, listen, startVite } from "./devserver.mjs";
import { commentOn, expected, framed, frameOf, openFramed, point, selectIn, steady, use, write } from "./frames.mjs";
import { test as base, button, expect, saved, send } from "./harness.mjs";

const test = base.extend({
  vite: async ({ sandbox }, use) => {
    const vite = await startVite(sandbox);
    await use(vite);
    vite.stop();
  },
});

test("a Vite app is used, hot-reloaded and annotated across routes and rounds", async ({ page, sandbox, vite }) => {
  const run = await sandbox.start(["annotate", vite.url, "--gate"]);
  await openFramed(page, run);
  await use(page);
  await framed(page).locator("#add").click();
  vite.edit("<h1>Teapots</h1>", "<h1>Kettles</h1>");
  await expect(framed(page).locator("h1")).toHaveText("Kettles");
  await expect(framed(page).locator("output")).toHaveText("1 in the cart");

  await point(page);
  await commentOn(page, "#add", "Say the price");
  await expect(framed(page).locator("output")).toHaveText("1 in the cart");
  await use(page);
  await framed(page).getByRole("link", { name: "Account" }).click();
  await expect(page.getByRole("textbox", { name: "Route" })).toHaveValue("/account");
  await framed(page).locator("input").fill("hunter2");
  await point(page);
  await commentOn(page, ["input", "h1"], "Add a reveal button");
  await page.locator(".frame-subject").first().click();
  await expect(framed(page).locator("h1")).toHaveText("Kettles");
  await point(page);
  await selectIn(page, ".lead", "every order");
  await write(page, "Only above 20");
  await send(page);
  expect(steady((await run.done).stdout)).toBe(expected("vite-app.txt"));

  vite.edit("Add to cart", "Add for 12");
  const second = await sandbox.start(["annotate", vite.url, "--gate"]);
  await page.waitForURL(second.url);
  await expect(page.locator(".round-summary")).toHaveText("3 comments: 1 changed, 1 untouched, 1 not seen yet");
  await expect(page.locator(".before-after p")).toHaveText([/Add to cart$/, /Add for 12$/]);
  await page.locator(".frame-subject").last().click();
  await expect(page.locator(".round-summary")).toHaveText("3 comments: 1 changed, 2 untouched");
  await button(page.locator(".comment.active"), "Send again").click();
  await send(page);
  expect((await second.done).stdout).toMatch(
    /## Page: \/account\n\n### 1\. Feedback on the <input> element — "Password"\n> Add a reveal button/,
  );
});

test("hot reload works on the second port, and again after the caller has gone", async ({ page, sandbox, vite }) => {
  const run = await sandbox.start(["annotate", vite.url], { env: { PLANNOTATOR_ALLOWED_HOSTS: "devbox.test" } });
  await openFramed(page, { url: run.url.replace("localhost", "devbox.test") });
  vite.edit("Teapots", "Kettles");
  await expect(framed(page).locator("h1")).toHaveText("Kettles");
  await commentOn(page, "h1", "Keep this");
  await saved(page);
  await run.kill();
  await expect(page.locator(".notice")).toBeVisible();
  vite.edit("Kettles", "Mugs");
  await expect(framed(page).locator("h1")).toHaveText("Mugs");
  await expect(page.locator(".frame-overlay .frame-pin")).toHaveCount(1);
});

test("an app that forbids frames keeps its login, and comes back after a restart", async ({ page, sandbox }) => {
  const app = (request, response) => {
    const headers = {
      "content-type": "text/html",
      "x-frame-options": "DENY",
      "content-security-policy": "default-src 'none'",
    };
    if (request.method === "POST") {
      const location = `http://${request.headers.host}/home`;
      const sameOrigin = request.headers.origin === `http://${request.headers.host}`;
      response.writeHead(sameOrigin ? 303 : 403, { location, "set-cookie": "user=ada; SameSite=Lax; HttpOnly" }).end();
    } else {
      response
        .writeHead(200, headers)
        .end(`<h1>${request.headers.cookie ?? "nobody"}</h1><form method="post"><button>Log in</button></form>`);
    }
  };
  const server = await listen(app);
  const run = await sandbox.start(["annotate", server.url, "--app"]);
  await openFramed(page, run);
  await use(page);
  await framed(page).getByRole("button").click();
  await expect(framed(page).locator("h1")).toHaveText("user=ada");
  await (await frameOf(page)).evaluate(() => Reflect.set(document, "cookie", "theme=dark"));

  await server.stop();
  await button(page, "Reload the page").click();
  await expect(framed(page).locator("h1")).toHaveText(`Nothing answers at 127.0.0.1:${server.port}`);
  const restarted = await listen(app, server.port);
  await expect(framed(page).locator("h1")).toHaveText("user=ada; theme=dark");
  await expect(page.getByRole("textbox", { name: "Route" })).toHaveValue("/home");
  await expect(page.locator(".frame-trouble")).toHaveCount(0);
  await restarted.stop();
});

test("an app has its storage, although the browser denies that to frames", async ({ page, sandbox }) => {
  const server = await listen((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<h1></h1><button>Open</button><script>
      const title = document.querySelector("h1");
      localStorage.setItem("visits", Number(localStorage.getItem("visits")) + 1);
      title.textContent = "Visit " + localStorage.visits;
      document.querySelector("button").onclick = () => indexedDB.open("shop").onsuccess = () => title.textContent = "Opened";
    </script>`),
  );
  await openFramed(page, await sandbox.start(["annotate", server.url]));
  await button(page, "Reload the page").click();
  await expect(framed(page).locator("h1")).toHaveText("Visit 2");
  await page.reload();
  await expect(framed(page).locator("h1")).toHaveText("Visit 3");
  await use(page);
  await framed(page).getByRole("button").click();
  await button(page, "Serve it on a second port").click();
  await expect(framed(page).locator("h1")).toHaveText("Visit 1");
  await expect(framed(page).locator("body")).toHaveCSS("cursor", "auto");
  await framed(page).getByRole("button").click();
  await expect(framed(page).locator("h1")).toHaveText("Opened");
});

test("--app fails loudly where there is no app", async ({ sandbox }) => {
  const api = await listen((_, response) => response.writeHead(200, { "content-type": "application/json" }).end("{}"));
  const refusals = [
    [api.url, 'answers 200 OK with "application/json", not with HTML; name a page of the app'],
    [`http://127.0.0.1:${await freePort()}/`, "; start the dev server, or check its port"],
    ["https://shop.invalid/", "is not on this machine; a live app needs a URL such as http://localhost:5173/"],
  ];
  for (const [url, cause] of refusals) {
    const { code, stdout, stderr } = await sandbox.spawn(["annotate", url, "--app"]).done;
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toContain(cause);
  }
  await api.stop();
});
