// Every download here goes to a server that the test starts on loopback.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import CATALOGUE from "../../src/tables/catalogue.json";
import { download, isDownloaded } from "../../src/tables/download.js";
import { fetchFamily, listFamilies } from "../../src/tables/fetch-data.js";
import { EnvironmentError, readProjects } from "../../src/index.js";
import { CLI, temporaryFolder } from "../support/command.js";
import { clearProxies } from "../support/network.js";
import { describeShared, readSharedCsv, sharedPath } from "../support/shared.js";

/** Starts a server, and makes it the mirror for an empty cache. */
async function serve(respond) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    respond(response, request.url);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  clearProxies();
  vi.stubEnv("FAULTCAST_DATA_MIRROR", url);
  vi.stubEnv("FAULTCAST_CACHE", temporaryFolder());
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return { url, requests };
}

const BODY = "loc,bug\n1,0\n";
const sha256 = createHash("sha256").update(BODY).digest("hex");

test("a file is downloaded, and known again by its checksum", async () => {
  const { url } = await serve((response) => response.end(BODY));
  const file = { url, sha256, path: join(temporaryFolder(), "a.csv") };
  expect(isDownloaded(file)).toBe(false);
  await download(file);
  expect([isDownloaded(file), readFileSync(file.path, "utf8")]).toEqual([true, BODY]);
});

test("an edited file stops a fetch before any request", async () => {
  const { requests } = await serve((response) => response.end(BODY));
  const { folder } = listFamilies().families.find(({ name }) => name === "relink");
  const [, , [last]] = CATALOGUE.find(({ name }) => name === "relink").files;
  const path = join(folder, basename(last));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, "mine");
  await expect(fetchFamily("relink")).rejects.toThrow(`Will not replace ${path}`);
  expect([readFileSync(path, "utf8"), requests]).toEqual(["mine", []]);
});

const startOnly = (response, then) =>
  response.writeHead(200, { "content-length": BODY.length }).write("loc", then);

test.each([
  ["a cut download", (response) => startOnly(response, () => response.destroy()), /Cannot download .*closed/],
  ["a stalled download", (response) => startOnly(response), /no answer for/],
  ["a wrong checksum", (response) => response.end(`${BODY}2,1\n`), new RegExp(`${sha256} was expected`)],
  ["a missing file", (response) => response.writeHead(404).end(), /answered 404/],
])("%s is an error, and leaves no file", async (what, respond, message) => {
  const [{ url }, folder] = [await serve(respond), temporaryFolder()];
  const options = what.includes("stalled") ? { patienceSeconds: 0.2 } : {};
  const error = await download({ url, sha256, path: join(folder, "a.csv") }, options).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(EnvironmentError);
  expect(error.message).toMatch(message);
  expect(readdirSync(folder)).toEqual([]);
});

test("an unknown family or an unfit mirror is refused before any request", async () => {
  const { url, requests } = await serve((response) => response.end());
  await expect(fetchFamily("nassa")).rejects.toThrow(/Choose nasa, nasa-paper/);
  await expect(fetchFamily("nasa", { mirror: url.replace("//", "//me:secret@") })).rejects.toThrow(
    /^A mirror must/,
  );
  expect(requests).toEqual([]);
});

const runCommand = (...args) => promisify(execFile)(process.execPath, [CLI, "data", ...args]);

test("the command lists the families, and exits with 1 on a wrong checksum", async () => {
  await serve((response) => response.end(BODY));
  await expect(runCommand("fetch", "relink")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("SHA-256"),
  });
  const { families } = JSON.parse((await runCommand("list", "--format", "json")).stdout);
  const relink = families.find(({ name }) => name === "relink");
  expect(relink).toMatchObject({ files: 3, fetched: false });
  expect(readdirSync(relink.folder)).toEqual([]);
});

describeShared("with a mirror of the public data", () => {
  function serveShared() {
    const files = new Map(
      readSharedCsv("data", "manifest.csv").map((row) => [
        `/${row.github_repo}/${row.commit}/${row.path}`,
        row.file,
      ]),
    );
    return serve((response, url) => response.end(readFileSync(sharedPath("data", files.get(url)))));
  }

  test("every family of the manifest arrives whole", async () => {
    await serveShared();
    const listed = readSharedCsv("data", "manifest.csv").flatMap(
      ({ families }) => families?.split(" ") ?? [],
    );
    for (const name of new Set(listed)) {
      const files = listed.filter((family) => family === name).length;
      expect(await fetchFamily(name)).toMatchObject({ files, downloaded: files, fetched: true });
    }
    // The mirror has no copy of the commits.
    expect(listFamilies().families.filter(({ fetched }) => !fetched)).toMatchObject([{ name: "commits" }]);
  });

  test("the command gives the credit and a folder that reads, and then needs no network", async () => {
    const { requests } = await serveShared();
    expect((await runCommand("fetch", "relink")).stderr).toContain("Wu, Zhang, Kim and Cheung");
    const { folder, downloaded } = await fetchFamily("relink");
    expect([downloaded, requests.length]).toEqual([0, 3]);
    expect((await readProjects([folder])).map(({ name }) => name)).toEqual(["Apache", "Safe", "Zxing"]);
  });
});
