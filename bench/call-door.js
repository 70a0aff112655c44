// Makes calls in turn through the library or a running MCP server, and prints how long each took.
// usage: call-door.js library|mcp CALLS, in a repository. CALLS is JSON: [[name, options], …]
import { checkoutPath } from "./harness.js";

async function openLibrary() {
  const faultcast = await import("faultcast");
  return { call: (name, options) => faultcast[name](options), close: async () => {} };
}

async function openServer() {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client({ name: "bench", version: "1" });
  const args = [checkoutPath("dist", "cli.js"), "mcp"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
  const call = async (name, options) => {
    const { isError, content } = await client.callTool({ name, arguments: options });
    if (isError) throw new Error(content[0].text);
  };
  return { call, close: () => client.close() };
}

const [door, calls] = process.argv.slice(2);
const { call, close } = await (door === "mcp" ? openServer() : openLibrary());
const seconds = [];
for (const [name, options] of JSON.parse(calls)) {
  const start = performance.now();
  await call(name, options);
  seconds.push((performance.now() - start) / 1000);
}
await close();
console.log(JSON.stringify(seconds));
