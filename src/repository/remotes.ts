import { forgeAt, type Forge } from "./forge.js";
import { orNull, readGit, type Git } from "./git.js";

/** The remotes' addresses, origin's first. They may hold credentials, so they are never shown. */
export async function readRemotes(git: Git): Promise<string[]> {
  const listing = (await readGit(git, ["remote", "--verbose"]).catch(orNull)) ?? "";
  return [...listing.matchAll(/^(.+)\t(.+) \(fetch\)/gm)]
    .sort((a, b) => Number(b[1] === "origin") - Number(a[1] === "origin"))
    .map(([, , address]) => address!);
}

/** The forge of the first remote that is on a known one. Nothing is asked of the network. */
export async function findForge(git: Git): Promise<Forge | null> {
  return (await readRemotes(git)).map(forgeAt).find((forge) => forge !== null) ?? null;
}
