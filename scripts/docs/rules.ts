/** The page of every built-in rule, from the rules themselves. */
import * as Catalogue from "../../src/domain/gate/Catalogue.ts"
import * as CommandPattern from "../../src/domain/gate/CommandPattern.ts"
import * as Profile from "../../src/domain/gate/Profile.ts"
import type { Example, Rule } from "../../src/domain/gate/Rule.ts"

const shown = (example: Example): string => (typeof example === "string" ? example : `[${example[0]}] ${example[1]}`)

const block = (title: string, lines: ReadonlyArray<string>): string => `${title}\n\n\`\`\`\n${lines.join("\n")}\n\`\`\``

const entry = ({ id, docs, advice, commands }: Rule): string => {
  const patterns = CommandPattern.lines(commands).map((line) => line.trim())
  return [
    `### \`${id}\``,
    docs?.about,
    `Instead: ${advice.en.replacement}`,
    block("Fires on:", (docs?.matches ?? []).map(shown)),
    block("Leaves alone:", (docs?.ignores ?? []).map(shown)),
    ...(patterns.length > 3 ? [`<details><summary>Commands</summary>${block("", patterns)}\n\n</details>`] : []),
  ].join("\n\n")
}

const sections = Profile.CLASSES.flatMap((name) => {
  const rules = Catalogue.builtIn.filter((rule) => rule.class === name)
  const actions = Profile.ALL.map((profile) => `${profile}: ${Profile.action(profile, name)}`).join(", ")
  return rules.length === 0 ? [] : [`## ${name}`, `By profile, ${actions}.`, ...rules.map(entry)]
})

const INTRODUCTION = `# Rules

Every built-in rule of [the gate](gate.md). \`npm run docs\` generates this page, and the tests run each example.

## Limits

The gate is a hurdle against mistakes, not a sandbox.

- Script files, Makefiles and shell profiles on disk are not read. A script or task goes by its name. Only a script
  that the line traces (\`bash -x\`) is searched, for a secret file that it sources.
- Code that is decoded or downloaded first (\`base64 -d | sh\`, \`curl | sh\`) is not seen.
- In other languages, only string literals that are handed to a new process count as commands.
- Secret files and variables are known by name. A copy or link under another name passes. The secret shield still masks
  the token formats that it knows.
- A search of a folder is tried on the first 300 lines of the secret files directly in it, not on those in subfolders,
  and only with a simple pattern. Folders named for sources (\`src\`, \`lib\`, \`test\` and the like) are not looked into.
  A plain \`grep -r\` is taken to skip files that git ignores, as the \`grep\` in Claude
  Code's shell does. In a session that has the \`Grep\` tool it is the system's and reads them, which the gate cannot tell.
- Production is known by name: \`prod\`, \`production\`, \`prd\` or \`live\` as a word.
- A package script in another workspace (\`--filter\`, \`-w\`) goes by its name.
- Bash's grammar is used for zsh too, so syntax that only zsh has does not parse.
- At most 400 facts are measured for one call, and each rule reports its first 20 matches.
- The gate is untested on macOS and Windows.`

export const files = { "docs/rules.md": `${[INTRODUCTION, ...sections].join("\n\n")}\n` }
