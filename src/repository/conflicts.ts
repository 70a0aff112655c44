/** A conflicted file as if each conflict's incoming side were taken. The rest becomes empty lines, so that no line moves. */
export function incomingSide(bytes: Buffer): Buffer {
  let side: "both" | "own" | "incoming" = "both";
  const lines = bytes
    .toString("latin1")
    .split("\n")
    .map((line) => {
      if (side === "both" && /^<{7,} /.test(line)) side = "own";
      else if (side === "own" && /^={7,}\r?$/.test(line)) side = "incoming";
      else if (side === "incoming" && /^>{7,} /.test(line)) side = "both";
      else if (side !== "own") return line;
      return "";
    });
  return Buffer.from(lines.join("\n"), "latin1");
}
