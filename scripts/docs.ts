/** Writes the generated pages and pictures. With --check, fails if one is stale. Each module in docs/ exports `files`. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"

for (const generator of readdirSync(join(import.meta.dirname, "docs"))) {
  const { files }: { readonly files: Readonly<Record<string, string>> } = await import(`./docs/${generator}`)
  for (const [name, text] of Object.entries(files)) {
    const path = join(import.meta.dirname, "..", name)
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue
    if (process.argv.includes("--check")) {
      console.error(`${name} is stale: run 'npm run docs'.`)
      process.exitCode = 1
    } else {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, text)
      console.log(name)
    }
  }
}
