// nginx in front of a site, by deploy/nginx.conf with only its ports and folders changed.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "./dev.js";
import { freePort, isListening } from "./ports.js";
import { run } from "./programs.js";

const CERTIFICATES = "/etc/letsencrypt/live/cards.example.org";
const WEBROOT = "/var/www/html";
const LIMITS = fileURLToPath(new URL("../../deploy/nginx-limits.sed", import.meta.url));
/** The limit that Debian's nginx.conf comes with. */
const DEBIANS_EVENTS = "events {\n\tworker_connections 768;\n}";
const TEMPORARY_FOLDERS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/** @param {string} site */
export async function startNginx(site) {
  const dir = await mkdtemp(join(tmpdir(), "chimera-nginx-"));
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem";
  await run("openssl", `req -x509 ${key} -out fullchain.pem -subj /CN=localhost`.split(" "), { cwd: dir });

  const webroot = join(dir, "html");
  await mkdir(webroot);

  const [plain, secure] = [await freePort(), await freePort()];
  let shipped = await readFile(new URL("../../deploy/nginx.conf", import.meta.url), "utf8");
  for (const [from, to] of [
    ["listen 80;", `listen 127.0.0.1:${plain};`],
    ["listen 443 ", `listen 127.0.0.1:${secure} `],
    ["127.0.0.1:8080", new URL(site).host],
    [CERTIFICATES, dir],
    [WEBROOT, webroot],
  ]) {
    assert.ok(shipped.includes(from), `deploy/nginx.conf has no ${from}`);
    shipped = shipped.replaceAll(from, to);
  }
  const temporary = TEMPORARY_FOLDERS.map((name) => `${name}_temp_path ${dir};`).join(" ");
  const whole = `daemon off; master_process off; pid ${dir}/pid;\n${DEBIANS_EVENTS}\nhttp { access_log off; ${temporary}\n${shipped} }`;
  await writeFile(join(dir, "nginx.conf"), whole);
  await run("sed", ["-i", "-f", LIMITS, join(dir, "nginx.conf")]);
  const words = ["-p", dir, "-c", "nginx.conf", "-e", join(dir, "log")];
  await run("nginx", [...words, "-t"]);

  const child = spawn("nginx", words, { stdio: "ignore" });
  const ended = once(child, "exit");
  process.once("exit", () => child.kill());
  await until(() => isListening(secure), "nginx to listen");
  return {
    site: `https://127.0.0.1:${secure}`,
    plainSite: `http://127.0.0.1:${plain}`,
    webroot,
    async stop() {
      child.kill();
      await ended;
      await rm(dir, { recursive: true, force: true });
    },
  };
}
