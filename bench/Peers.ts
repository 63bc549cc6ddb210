/** Other tools, for comparison. They are installed on demand and run with no network. */
import { execFileSync } from "node:child_process"
import { copyFileSync } from "node:fs"
import { join } from "node:path"
import { scratchHome } from "./Measure.ts"

/** Installs what peers/package.json pins, without its scripts, and gives the folder of the programs. */
export const install = (): string => {
  const folder = scratchHome()
  copyFileSync(join(import.meta.dirname, "peers/package.json"), join(folder, "package.json"))
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"], { cwd: folder })
  return join(folder, "node_modules/.bin")
}
