// Writes a large Inbox straight to disk, in the stored layout.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const WORDS = `the a to of and in is that for with on this tests build cache request server client file change review
  migration index query token session retry timeout error handler config deploy branch merge schema should would now
  because after before returns passes fails adds removes keeps reads writes queue worker payment order user`.split(
  /\s+/,
);
const PROJECTS = 50;
const THREAD_LENGTH = 5;

/** Messages are about 500 bytes. One thread in two has a question, one in ten is unanswered, one in twenty has a file. */
export function fill(data, messages, marker) {
  let [seed, seq] = [1, 0];
  const random = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const words = (n) => Array.from({ length: n }, () => WORDS[random(WORDS.length)]).join(" ");
  const newId = (prefix) => `${prefix}_${String(++seq).padStart(26, "0")}`;
  const now = () => new Date(Date.UTC(2026, 0, 1) + seq * 1000).toISOString();
  const files = new Map();
  const write = (project, kind, record) => {
    const file = path.join(data, "inbox/projects", project.key, kind === "project" ? "project.json" : `${kind}s.jsonl`);
    if (!files.has(file)) files.set(file, []);
    files.get(file).push(`${JSON.stringify({ v: 1, seq: ++seq, at: now(), kind, id: record.id, record })}\n`);
  };
  const projects = Array.from({ length: PROJECTS }, (_, i) => ({
    id: newId("prj"),
    key: `p${i}-000000`,
    name: `project-${i}`,
    root: `/srv/p${i}`,
    created_at: now(),
  }));
  for (const project of projects) write(project, "project", project);
  fs.mkdirSync(path.join(data, "inbox/blobs"), { recursive: true });
  const attachment = () => {
    const text = words(700);
    const hash = createHash("sha256").update(text).digest("hex");
    fs.writeFileSync(path.join(data, "inbox/blobs", hash), text);
    return {
      id: newId("att"),
      path: "/srv/notes.md",
      name: "notes.md",
      kind: "markdown",
      sent_sha256: hash,
      size: text.length,
      sent_at: now(),
      sent_mtime: now(),
    };
  };

  for (let thread = 0; thread < messages / THREAD_LENGTH; thread++) {
    const project = projects[random(PROJECTS)];
    const ids = Array.from({ length: THREAD_LENGTH }, () => newId("msg"));
    const agent = { kind: "agent", host: "claude-code", session: newId("ses"), name: null };
    const message = (i) => ({
      id: ids[i],
      project_id: project.id,
      thread_id: ids[0],
      reply_to: ids[i - 1] ?? null,
      author: i % 2 ? { kind: "person" } : agent,
      subject: i ? null : `${marker} ${words(6)}`,
      body: `${words(40)}.\n\n${words(45)}.`,
      created_at: now(),
      resolved_at: null,
      idempotency_key: null,
    });
    const root = { ...message(0), ...(thread % 20 === 0 && { attachments: [attachment()] }) };
    write(project, "message", root);
    for (let i = 1; i < THREAD_LENGTH; i++) write(project, "message", message(i));
    write(project, "message", { ...root, person_seen_seq: seq, agent_checked_seq: seq, agent_checked_at: now() });
    if (thread % 2) continue;
    const [key, kind, prompt, revision] = ["q-b4f8c0c0", "single", "Which cache?", thread % 10 ? 1 : 0];
    const choices = ["Memory", "Disk"].map((label) => ({
      label,
      description: words(6),
      recommended: false,
      settled: false,
    }));
    write(project, "question", {
      id: `${ids[0]}/${key}`,
      project_id: project.id,
      message_id: ids[0],
      key,
      position: 0,
      kind,
      prompt,
      parsed: { choices, line: 2 },
      holds_up: [],
      answer: revision ? { v: 1, key, kind, prompt, selected: ["Disk"] } : null,
      revision,
      sent_revision: revision,
      sent_reply_id: revision ? ids[1] : null,
    });
  }
  for (const [file, lines] of files) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, lines.join(""));
  }
}
