/**
 * Picks the bundle that the arguments need and starts it, before anything heavy loads.
 * Hooks and the status line run many times a minute, so their compiled code is cached.
 */
import { dirname, join } from "node:path"
import { runCached } from "./services/node/CodeCache.ts"

declare const BUNDLE_HASHES: Readonly<Record<string, string>>

const [command = "deck", ...rest] = process.argv.slice(2)
const hash =
  command === "cli" || rest.some((word) => word === "--help" || word === "-h") ? undefined : BUNDLE_HASHES[command]

if (hash === undefined) require(join(dirname(__filename), "cli.cjs"))
else runCached(join(dirname(__filename), `${command}.cjs`), command, hash)
