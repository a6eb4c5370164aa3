// nginx in front of a site, by deploy/nginx.conf with only its ports and certificate changed.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "./dev.js";
import { onPath, run } from "./programs.js";

export const hasNginx = Boolean(onPath("nginx") && onPath("openssl"));

const CERTIFICATES = "/etc/letsencrypt/live/cards.example.org";
const TEMPORARY_FOLDERS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/** @param {string} site */
export async function startNginx(site) {
  const dir = await mkdtemp(join(tmpdir(), "chimera-nginx-"));
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem";
  await run("openssl", `req -x509 ${key} -out fullchain.pem -subj /CN=localhost`.split(" "), { cwd: dir });

  const [plain, secure] = [await freePort(), await freePort()];
  let shipped = await readFile(new URL("../../deploy/nginx.conf", import.meta.url), "utf8");
  for (const [from, to] of [
    ["listen 80;", `listen 127.0.0.1:${plain};`],
    ["listen 443 ", `listen 127.0.0.1:${secure} `],
    ["127.0.0.1:8080", new URL(site).host],
    [CERTIFICATES, dir],
  ]) {
    assert.ok(shipped.includes(from), `deploy/nginx.conf has no ${from}`);
    shipped = shipped.replaceAll(from, to);
  }
  const temporary = TEMPORARY_FOLDERS.map((name) => `${name}_temp_path ${dir};`).join(" ");
  const whole = `daemon off; master_process off; pid ${dir}/pid; events {} http { access_log off; ${temporary}\n${shipped} }`;
  await writeFile(join(dir, "nginx.conf"), whole);
  const words = ["-p", dir, "-c", "nginx.conf", "-e", join(dir, "log")];
  await run("nginx", [...words, "-t"]);

  const child = spawn("nginx", words, { stdio: "ignore" });
  const ended = once(child, "exit");
  process.once("exit", () => child.kill());
  await until(() => isListening(secure), "nginx to listen");
  return {
    site: `https://127.0.0.1:${secure}`,
    plainSite: `http://127.0.0.1:${plain}`,
    async stop() {
      child.kill();
      await ended;
      await rm(dir, { recursive: true, force: true });
    },
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @param {number} port */
function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
