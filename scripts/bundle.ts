/** Builds plugin/dist and dist/cli.js. The output depends on the sources alone, so CI can tell a stale bundle from a fresh one. */
import assert from "node:assert"
import { createHash } from "node:crypto"
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { rolldown } from "rolldown"
import { minify } from "terser"
import * as LazyLibraries from "./bundle/LazyLibraries.ts"
import * as RuleDocs from "./bundle/RuleDocs.ts"

const root = join(import.meta.dirname, "..")
const packages = new Set<string>()

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`

interface Options {
  readonly define?: Record<string, string>
  /** Whether each `import()` and each lazy library is a part of its own. */
  readonly isSplit?: boolean
}

/** The code of each part by its name. The entry point's part is `main`, and comes first. */
const build = async (
  entry: string,
  { define = {}, isSplit = false }: Options = {},
): Promise<ReadonlyMap<string, string>> => {
  const graph = await rolldown({
    // Lets the other parts take what they share from the first, in place of one more part.
    preserveEntrySignatures: isSplit ? false : "strict",
    input: LazyLibraries.entries.get(entry) ?? join(root, "src", `${entry}.ts`),
    plugins: [RuleDocs.strip, LazyLibraries.defer(isSplit)],
    platform: "node",
    // Otherwise a package that is not installed stays a `require`, which fails only for the user.
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
    // Only these modules are imported for what they do as they load.
    treeshake: {
      moduleSideEffects: (id) => id.endsWith("Stackless.ts") || id.endsWith("VersionCheck.ts"),
      propertyReadSideEffects: false,
      unknownGlobalSideEffects: false,
    },
    transform: { target: "node20.19", define },
    // Without "module", jsonc-parser resolves to a UMD file whose requires cannot be bundled.
    resolve: { mainFields: ["module", "main"] },
  })
  // With `var`, V8 need not check at each use that a name is initialised yet.
  const { output } = await graph.generate({
    format: "cjs",
    exports: "named",
    minify: true,
    topLevelVar: true,
    comments: false,
    codeSplitting: isSplit,
    entryFileNames: "main",
    chunkFileNames: "[name]",
  })
  const chunks = output.filter((chunk) => chunk.type === "chunk")
  for (const [id, { renderedLength }] of chunks.flatMap(({ modules }) => Object.entries(modules))) {
    const folder = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0]
    if (folder !== undefined && renderedLength > 0) packages.add(folder)
  }
  return new Map(chunks.map(({ fileName, code }) => [fileName, code.replace(/[^\0-\x7f]|\f/g, escapeUnit)]))
}

const bundle = async (entry: string, options?: Options): Promise<string> =>
  (await build(entry, options)).get("main") ?? ""

/** Claude Code parses the mod at every start and checks how it spells its calls, so names and statements stay as they are. */
const bridge = async (): Promise<string> => {
  const build = await rolldown({
    input: join(root, "src/bridge/register.ts"),
    platform: "neutral",
    // The host reads plain JavaScript faster than JSX. `h` is its own factory.
    transform: { jsx: { runtime: "classic", pragma: "h" } },
  })
  const { code } = (await build.generate({ format: "esm" })).output[0]
  // The host takes longer the more syntax it reads. It refuses a mod in which `$` or `on` is renamed, shadowed, bound
  // with `let`, declared beside other names or used in a sequence. Rolldown's minifier cannot avoid all of these.
  const compress = {
    passes: 2,
    booleans: false,
    inline: false,
    join_vars: false,
    reduce_funcs: false,
    sequences: false,
  }
  const small = await minify(code, { ecma: 2020, module: true, mangle: false, compress, format: { comments: false } })
  assert(small.code, "Compressing the bridge gave no code.")
  return small.code
}

const licence = (folder: string): string => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))
  const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry))
  return `${name} ${version} (${license})\n\n${file === undefined ? "" : readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim()}\n`
}

const files = new Map<string, string>()
const hashes: Record<string, string> = {}
for (const entry of ["cli", "log"]) files.set(`${entry}.cjs`, await bundle(entry))
const libraries = new Map<string, string>()
for (const name of LazyLibraries.entries.keys()) libraries.set(name, await bundle(name))
for (const entry of ["deck", "engine", "hook", "statusline"]) {
  // src/services/node/CodeCache.ts reads this format.
  const own = await build(entry, { isSplit: true })
  const isUsed = (name: string): boolean => [...own.values()].some((text) => text.includes(`require("./${name}")`))
  const parts = [...own, ...[...libraries].filter(([name]) => isUsed(name))]
  const code = parts
    .map(([name, text]) => `//part ${name}\n(function(require,__filename,exports){${text}\n});`)
    .join("\n\f")
  files.set(`${entry}.cjs`, code)
  hashes[entry] = createHash("sha256").update(code).digest("hex").slice(0, 16)
}
const loader = (folder: string): Promise<string> =>
  bundle("main", { define: { BUNDLES: JSON.stringify(folder), BUNDLE_HASHES: JSON.stringify(hashes) } })
files.set("main.cjs", await loader("."))
files.set("bridge.js", await bridge())
files.set("LICENSES.txt", [...packages].map(licence).toSorted().join("\n\n"))

// The package's `bin` is the loader too, since one more `require` would add to every status line.
writeFileSync(join(root, "dist", "cli.js"), `#!/usr/bin/env node\n${await loader("../plugin/dist")}`)

const dist = join(root, "plugin", "dist")
rmSync(dist, { recursive: true, force: true })
mkdirSync(dist)
for (const [name, text] of files) {
  writeFileSync(join(dist, name), text)
  console.log(`${name.padEnd(16)}${String(Math.ceil(Buffer.byteLength(text) / 1024)).padStart(5)} KB`)
}
