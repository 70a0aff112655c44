const NAMES = "error|warning|notice|debug|group|endgroup|echo|add-mask|add-matcher|stop-commands|set-output";
const CURRENT = new RegExp(`^\\s*::(${NAMES})(?: (.*?))?::(.*)$`, "is");
const OLDER = new RegExp(`##\\[(${NAMES})(?: (.*?))?\\](.*)$`, "is");

const unescape = (text, codes) => text.replace(codes, decodeURIComponent);

/** The commands that GitHub's runner would find in a log: "::" at the start of a line, or else "##[" anywhere. */
export const workflowCommands = (log) =>
  log.split(/\r\n?|\n/).flatMap((line) => {
    const [, name, settings = "", message] = CURRENT.exec(line) ?? OLDER.exec(line) ?? [];
    if (!name) return [];
    const properties = [...settings.matchAll(/(\w+)=([^,]*)/g)].map(([, key, value]) => [
      key,
      unescape(value, /%(?:0D|0A|3A|2C|25)/g),
    ]);
    return [
      { name, properties: Object.fromEntries(properties), message: unescape(message, /%(?:0D|0A|25)/g) },
    ];
  });
