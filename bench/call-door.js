// Makes calls in turn through the library or a running MCP server, and prints how long each took.
// usage: call-door.js library|mcp. Standard input is JSON: [{ call, options }, …]
import { json } from "node:stream/consumers";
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

const jobs = await json(process.stdin);
const door = await (process.argv[2] === "mcp" ? openServer() : openLibrary());
const seconds = [];
for (const { call, options } of jobs) {
  const start = performance.now();
  await door.call(call, options);
  seconds.push((performance.now() - start) / 1000);
}
await door.close();
console.log(JSON.stringify(seconds));
