import type { RankedUnit, ScanResult } from "../ranking/results.js";
import { fileLink, folderLink } from "../repository/forge.js";

/** A unit's place on the forge at the scanned commit, if there is a forge. */
export function unitLink(
  { forge, revision, unit }: Pick<ScanResult, "forge" | "revision" | "unit">,
  { path, startLine, endLine }: Pick<RankedUnit, "path" | "startLine" | "endLine">,
): string | null {
  if (!forge || !revision) return null;
  if (unit === "folder") return folderLink(forge, revision, path);
  return fileLink(forge, revision, path, unit === "function" ? [startLine, endLine] : undefined);
}
