import { relative } from "node:path";

/**
 * An esbuild plugin that takes Node's own modules from `process.getBuiltinModule`. An `import` reads every export,
 * and so loads all that they hold in reserve, such as the web's streams and cryptography, on each thread.
 */
export const directBuiltIns = {
  name: "direct-built-ins",
  setup(build) {
    // A copy for each importer, since a shared one would be one more file to load.
    build.onResolve({ filter: /^node:/ }, ({ path, importer, kind }) =>
      kind === "dynamic-import"
        ? undefined
        : {
            namespace: "built-in",
            path: `${path} for ${relative(".", importer).replaceAll("\\", "/")}`,
            pluginData: path,
          },
    );
    build.onLoad({ filter: /^/, namespace: "built-in" }, ({ pluginData }) => ({
      contents: `module.exports = process.getBuiltinModule("${pluginData}");`,
    }));
  },
};
