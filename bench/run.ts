/** `npm run bench [suite…]` prints the figures as a Markdown table. */
import { readdirSync } from "node:fs"
import { cpus } from "node:os"
import { join } from "node:path"
import type { Suite } from "./Measure.ts"

const all = readdirSync(join(import.meta.dirname, "suites")).map((file) => file.replace(/\.ts$/, ""))
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all

console.log(`Node ${process.versions.node}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}\n`)
console.log("| what | ratio | target | to |\n| --- | ---: | ---: | --- |")
for (const name of chosen) {
  if (!all.includes(name)) throw new Error(`There is no suite "${name}". There are: ${all.join(", ")}.`)
  const { measure }: { readonly measure: Suite } = await import(`./suites/${name}.ts`)
  for (const { name: what, ratio, target, against } of await measure()) {
    const goal = target === undefined ? "" : `${target}${ratio > target ? " (missed)" : ""}`
    console.log(`| ${what} | ${ratio.toPrecision(3)} | ${goal} | ${against} |`)
  }
}
