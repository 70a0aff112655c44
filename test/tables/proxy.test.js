// The mirror and the proxy are both the test's own, on loopback.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { inspect } from "node:util";
import { beforeEach, expect, test, vi } from "vitest";
import { download } from "../../src/tables/download.js";
import { CLI, temporaryFolder } from "../support/command.js";
import { clearProxies, describeTls, listen, makeCertificate } from "../support/network.js";
import { freePort, startNode } from "../support/processes.js";

beforeEach(clearProxies);

const BODY = "loc,bug\n1,0\n";
const sha256 = createHash("sha256").update(BODY).digest("hex");

async function fetched(url) {
  const path = join(temporaryFolder(), "a.csv");
  await download({ url, sha256, path });
  return readFileSync(path, "utf8");
}

async function startServer() {
  const requests = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push([url, headers["proxy-authorization"]].join(" ").trim());
    response.end(BODY);
  });
  return { server, requests, host: `127.0.0.1:${await listen(server)}` };
}

test.each([
  [{ HTTP_PROXY: "http://PROXY" }, true],
  [{ http_proxy: "PROXY" }, true],
  [{ http_proxy: "", HTTP_PROXY: "http://PROXY" }, true],
  [{ HTTPS_PROXY: "http://PROXY" }, false],
  [{ HTTP_PROXY: "http://PROXY", NO_PROXY: "other, 127.0.0.1" }, false],
  [{ HTTP_PROXY: "http://PROXY", no_proxy: "*" }, false],
  [{ HTTP_PROXY: "http://PROXY", no_proxy: "other" }, true],
])("with %j, plain HTTP goes through the proxy: %s", async (variables, proxied) => {
  const [mirror, proxy] = [await startServer(), await startServer()];
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value.replace("PROXY", proxy.host));
  const url = `http://${mirror.host}/a.csv`;
  expect(await fetched(url)).toBe(BODY);
  expect([proxy.requests, mirror.requests]).toEqual(proxied ? [[url], []] : [[], ["/a.csv"]]);
});

test("a proxy gets its password, and no message shows it", async () => {
  const [mirror, proxy] = [await startServer(), await startServer()];
  const url = `http://${mirror.host}/a.csv`;
  vi.stubEnv("HTTP_PROXY", `http://me:hunter2@${proxy.host}`);
  await fetched(url);
  expect(proxy.requests).toEqual([`${url} Basic ${btoa("me:hunter2")}`]);
  for (const [port, message] of [
    [await freePort(), "ECONNREFUSED"],
    ["port", "HTTP_PROXY is not a URL"],
  ]) {
    vi.stubEnv("HTTP_PROXY", `http://me:hunter2@127.0.0.1:${port}`);
    const error = await fetched(url).catch((thrown) => thrown);
    expect(error.message).toContain(message);
    expect(inspect(error)).not.toContain("hunter2");
  }
  expect(mirror.requests).toEqual([]);
});

test("a proxy that refuses a tunnel is named as the cause", async () => {
  const proxy = await startServer();
  proxy.server.on("connect", (_, socket) => socket.end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  vi.stubEnv("HTTPS_PROXY", proxy.host);
  await expect(fetched(`https://127.0.0.1:${await freePort()}/a.csv`)).rejects.toThrow(/Proxy.*403/);
});

describeTls("over HTTPS", () => {
  test.each(["HTTPS_PROXY", "https_proxy"])("the command tunnels through %s", async (variable) => {
    const [{ path, ...identity }, proxy, tunnels] = [makeCertificate(), await startServer(), new Set()];
    const port = await listen(createSecureServer(identity, (_, response) => response.end(BODY)));
    proxy.server.on("connect", ({ url }, socket) => {
      tunnels.add(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
    });
    const env = {
      ...process.env,
      [variable]: `http://${proxy.host}`,
      NODE_EXTRA_CA_CERTS: path,
      FAULTCAST_CACHE: temporaryFolder(),
    };
    const args = [CLI, "data", "fetch", "relink", "--mirror", `https://localhost:${port}`];
    const { stderr } = await startNode(args, { env }).ended;
    expect(stderr).toMatch(new RegExp(`^faultcast: \\S+ has the SHA-256 ${sha256}`));
    expect([...tunnels]).toEqual([`localhost:${port}`]);
  });
});
