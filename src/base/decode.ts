import { isUtf8 } from "node:buffer";

/** The text of a file that a person saved: UTF-8, UTF-16 with a byte-order mark, or else Windows-1252. */
export async function decode(bytes: Uint8Array): Promise<string> {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  // Loaded only here, as the import takes longer than reading an ordinary table.
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  return legacyHookDecode(bytes, "windows-1252");
}
