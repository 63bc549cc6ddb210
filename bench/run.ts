/** `npm run bench [suite…]` prints the figures as a Markdown table. */
import { existsSync, readdirSync, readFileSync } from "node:fs"
import { cpus } from "node:os"
import { join } from "node:path"
import type { Suite } from "./Measure.ts"

const all = readdirSync(join(import.meta.dirname, "suites")).map((file) => file.replace(/\.ts$/, ""))
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all

/** Linux counts the time for which a virtual machine had work but was not given a processor. */
const ticks = (): { readonly worked: number; readonly stolen: number } => {
  const fields = existsSync("/proc/stat") ? readFileSync("/proc/stat", "utf8").split(/\s+/, 9).map(Number) : []
  const [, user = 0, nice = 0, system = 0, , , , , stolen = 0] = fields
  return { worked: user + nice + system, stolen }
}

console.log(`Node ${process.versions.node}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}\n`)
console.log("| what | ratio | target | to |\n| --- | ---: | ---: | --- |")
for (const name of chosen) {
  if (!all.includes(name)) throw new Error(`There is no suite "${name}". There are: ${all.join(", ")}.`)
  const { measure }: { readonly measure: Suite } = await import(`./suites/${name}.ts`)
  const before = ticks()
  for (const { name: what, ratio, target, against } of await measure()) {
    const goal = target === undefined ? "" : `${target}${ratio > target ? " (missed)" : ""}`
    console.log(`| ${what} | ${ratio.toPrecision(3)} | ${goal} | ${against} |`)
  }
  const share = (ticks().stolen - before.stolen) / (ticks().worked - before.worked)
  if (share > 0)
    console.log(`| ${name}: processor time lost to other virtual machines | ${share.toFixed(2)} | | the time used |`)
}
