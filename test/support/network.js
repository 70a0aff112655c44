import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { temporaryFolder } from "./command.js";
import { describeNeeding } from "./shared.js";

/** Keeps the running test away from the machine's own proxy. */
export function clearProxies() {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Runs a server on loopback until the test ends, and gives its port. */
export async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

export const describeTls = (name, body) =>
  describeNeeding("openssl", !spawnSync("openssl", ["version"]).error, name, body);

/** A certificate for localhost. A child process trusts it if NODE_EXTRA_CA_CERTS is its `path`. */
export function makeCertificate() {
  const cwd = temporaryFolder();
  const args =
    "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem -subj /CN=localhost " +
    "-addext subjectAltName=DNS:localhost,IP:127.0.0.1";
  execFileSync("openssl", args.split(" "), { cwd, stdio: "ignore" });
  const path = join(cwd, "cert.pem");
  return { path, key: readFileSync(join(cwd, "key.pem")), cert: readFileSync(path) };
}
