/**
 * Picks the bundle that the arguments need and starts it, before anything heavy loads.
 * A session waits for its engine, its hooks and its status line to start, so their compiled code is cached.
 */
import "./services/node/VersionCheck.ts"
import { runCached } from "./services/node/CodeCache.ts"

/** The bundles' folder, from this file. */
declare const BUNDLES: string
declare const BUNDLE_HASHES: Readonly<Record<string, string>>

const [command = "deck", ...rest] = process.argv.slice(2)
const bundle = command === "demo" || command === "serve" ? "deck" : command
// The deck takes no arguments, and the CLI says so best.
const needsCli = bundle === "deck" ? rest.length > 0 : rest.some((word) => word === "--help" || word === "-h")
const hash = needsCli || !Object.hasOwn(BUNDLE_HASHES, bundle) ? undefined : BUNDLE_HASHES[bundle]
// A cache holds only the code that has run, so each hook event has its own, and so has `serve`.
const event = bundle === "hook" && /^\w+$/.test(rest[0] ?? "") ? `-${rest[0]}` : ""

const file = (name: string): string => process.getBuiltinModule("node:path").join(__dirname, BUNDLES, `${name}.cjs`)

if (hash === undefined) require(file("cli"))
else runCached(file(bundle), command === "serve" ? command : bundle + event, hash)
