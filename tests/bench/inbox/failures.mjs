// What crashes and a full disk do to acknowledged messages.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Inbox, QUESTION } from "../../inbox/inbox.mjs";

const AGENTS = 50;

async function storedBodies(inbox) {
  const rows = (await inbox.window("threads")).sections.flatMap((section) => section.threads);
  const threads = await Promise.all(rows.map((row) => inbox.window(`threads/${row.thread_id}`)));
  return threads.flatMap(({ thread }) => thread.messages.map((message) => message.body));
}

/** Each agent repeats a call that got no answer, with the same idempotency key. */
export async function crashes(sandbox, { kills }) {
  const inbox = await new Inbox(sandbox).start();
  const acknowledged = [];
  let writing = true;
  const agents = Array.from({ length: AGENTS }, async (_, agent) => {
    for (let n = 0; writing; n++) {
      const key = `${agent}-${n}`;
      const body = n % 3 ? key : `${key}\n\n${QUESTION}`;
      const send = () => inbox.send(body, { agent_session: `s${agent}`, idempotency_key: key }).catch(() => sleep(20));
      while (!(await send())?.message_id);
      acknowledged.push(body);
    }
  });
  for (let kill = 0; kill < kills; kill++) {
    const enough = acknowledged.length + 10 + Math.random() * 60;
    while (acknowledged.length < enough) await sleep(1);
    await inbox.run.kill();
    await inbox.start();
  }
  writing = false;
  await Promise.all(agents);
  await inbox.run.kill();
  const stored = await storedBodies(await inbox.start());
  const distinct = new Set(stored);
  return [
    [
      `lost of ${acknowledged.length} messages, ${AGENTS} agents, ${kills} kills`,
      acknowledged.filter((body) => !distinct.has(body)).length,
      0,
      "",
    ],
    ["duplicated", stored.length - distinct.size, 0, ""],
  ];
}

/** Must run in a mount namespace of its own. */
export async function fullDisk(sandbox) {
  fs.mkdirSync(sandbox.data);
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=512k", "tmpfs", sandbox.data]);
  const inbox = await new Inbox(sandbox).start();
  let [acknowledged, error] = [0, undefined];
  for (; !error; acknowledged += error ? 0 : 1)
    ({ error } = await inbox.send(`${QUESTION}\n\n${"word ".repeat(2000)}`));
  await fs.promises.writeFile(path.join(sandbox.data, "rest"), Buffer.alloc(1 << 20)).catch(() => {});
  await inbox.run.kill();
  const stored = await storedBodies(await inbox.start());
  await inbox.window(`projects/${(await inbox.window("threads")).projects[0].id}/delete`, {});
  const recovered = await inbox.send("There is room again.");
  await inbox.run.kill();
  execFileSync("umount", [sandbox.data]);
  return [
    ["full disk: errors that do not name the cause", Number(!/nothing was saved: no space left/.test(error)), 0, ""],
    [
      `full disk: lost or extra of ${acknowledged} messages, reopened while full`,
      Math.abs(stored.length - acknowledged),
      0,
      "",
    ],
    ["full disk: refusals after deleting a project", Number(!recovered.message_id), 0, ""],
  ];
}
