/**
 * Picks the bundle that the arguments need and starts it, before anything heavy loads.
 * Hooks and the status line run many times a minute, so their compiled code is cached.
 */
import { dirname, join } from "node:path"
import { runCached } from "./services/node/CodeCache.ts"

declare const BUNDLE_HASHES: Readonly<Record<string, string>>

const [command = "deck", ...rest] = process.argv.slice(2)
const bundle = command === "demo" ? "deck" : command
// The deck takes no arguments, and the CLI says so best.
const needsCli = bundle === "deck" ? rest.length > 0 : rest.some((word) => word === "--help" || word === "-h")
const hash = needsCli || !Object.hasOwn(BUNDLE_HASHES, bundle) ? undefined : BUNDLE_HASHES[bundle]
// A cache holds only the code that its first run used, so each hook event has its own.
const event = bundle === "hook" && /^\w+$/.test(rest[0] ?? "") ? `-${rest[0]}` : ""

if (hash === undefined) require(join(dirname(__filename), "cli.cjs"))
else runCached(join(dirname(__filename), `${bundle}.cjs`), bundle + event, hash)
