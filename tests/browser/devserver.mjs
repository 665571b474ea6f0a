// Dev servers for a review to proxy.
import { spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { repository } from "./harness.mjs";

/** Copies the React app beside this file into the sandbox, and runs Vite on it. */
export async function startVite(sandbox) {
  fs.cpSync(path.join(import.meta.dirname, "app"), sandbox.dir, { recursive: true });
  fs.symlinkSync(path.join(repository, "node_modules"), path.join(sandbox.dir, "node_modules"));
  sandbox.write(
    "vite.config.mjs",
    'import react from "@vitejs/plugin-react";\nexport default { plugins: [react()], cacheDir: "../vite/node_modules/.vite" };\n',
  );
  const command = [path.join(repository, "node_modules/vite/bin/vite.js"), "--port", String(await freePort())];
  const child = spawn(process.execPath, command, { cwd: sandbox.dir, env: { ...sandbox.env, NO_COLOR: "1" } });
  const url = await new Promise((resolve, reject) => {
    child.stdout.on("data", (data) => /http:\S+/.test(data) && resolve(/http:\S+/.exec(data)[0]));
    child.on("exit", (code) => reject(new Error(`Vite exited with ${code}`)));
  });
  const file = path.join(sandbox.dir, "src/App.jsx");
  const edit = (from, to) => fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(from, to));
  return { url, edit, stop: () => child.kill("SIGKILL") };
}

export async function listen(handler, port = 0) {
  const server = http.createServer(handler).unref();
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { port: server.address().port, url: `http://127.0.0.1:${server.address().port}/`, stop };
}

export async function freePort() {
  const { port, stop } = await listen();
  await stop();
  return port;
}
