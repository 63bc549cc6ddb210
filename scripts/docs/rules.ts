/** Generates docs/rules.md from the built-in rules. */
import * as Catalogue from "../../src/domain/gate/Catalogue.ts"
import * as Profile from "../../src/domain/gate/Profile.ts"
import type { Example, PatternEntry, Rule } from "../../src/domain/gate/Rule.ts"

const shown = (example: Example): string => (typeof example === "string" ? example : `[${example[0]}] ${example[1]}`)

const block = (title: string, lines: ReadonlyArray<string>): string => `${title}\n\n\`\`\`\n${lines.join("\n")}\n\`\`\``

const cell = (example: Example | undefined): string => (example ? `\`${shown(example).replaceAll("|", "\\|")}\`` : "")

const table = (entries: ReadonlyArray<PatternEntry>): string =>
  [
    "<details><summary>Patterns</summary>\n",
    "| Pattern | Matches | Ignores |\n| --- | --- | --- |",
    ...entries.map(({ pattern, matches, ignores }) => `| ${[pattern, matches, ignores].map(cell).join(" | ")} |`),
    "\n</details>",
  ].join("\n")

const entry = ({ id, docs, advice, commands }: Rule): string =>
  [
    `### \`${id}\``,
    docs?.about,
    `Instead: ${advice.en.replacement}`,
    block("Fires on:", (docs?.matches ?? []).map(shown)),
    block("Leaves alone:", (docs?.ignores ?? []).map(shown)),
    ...(typeof commands === "string" ? [] : [table(commands)]),
  ].join("\n\n")

const sections = Profile.CLASSES.flatMap((name) => {
  const rules = Catalogue.builtIn.filter((rule) => rule.class === name)
  const actions = Profile.ALL.map((profile) => `${profile}: ${Profile.action(profile, name)}`).join(", ")
  return rules.length === 0 ? [] : [`## ${name}`, `By profile, ${actions}.`, ...rules.map(entry)]
})

const INTRODUCTION = `# Rules

Every built-in rule of [the gate](gate.md). \`npm run docs\` generates this page, and the tests run each example.

## Limits

The gate catches mistakes. It is not a sandbox.

- Script files, Makefiles and shell profiles on disk are not read. A script or task is judged by its name. The exception
  is a script that runs with tracing (\`bash -x\`): the gate checks whether it sources a secret file.
- Code that is decoded or downloaded first (\`base64 -d | sh\`, \`curl | sh\`) is not seen.
- In other languages, only string literals that are handed to a new process count as commands.
- Secret files and variables are recognised by name. A copy or link under another name passes. The secret shield still masks
  the token formats that it knows.
- A search of a folder is tried on the first 300 lines of the secret files directly in it, not on those in subfolders,
  and only with a simple pattern. Folders named for sources (\`src\`, \`lib\`, \`test\` and the like) are skipped.
  A plain \`grep -r\` is assumed to skip files that git ignores, as the \`grep\` in Claude
  Code's shell does. A session that has the \`Grep\` tool uses the system's \`grep\`, which reads those files. The gate
  cannot tell the two apart.
- Production is recognised by name: \`prod\`, \`production\`, \`prd\` or \`live\` as a word.
- A package script in another workspace (\`--filter\`, \`-w\`) is judged by its name.
- Bash's grammar is used for zsh too, so syntax that only zsh has does not parse.
- The gate looks up at most 400 facts about files and git for one call, and each rule reports its first 20 matches.
- The gate is untested on macOS and Windows.`

export const files = { "docs/rules.md": `${[INTRODUCTION, ...sections].join("\n\n")}\n` }
