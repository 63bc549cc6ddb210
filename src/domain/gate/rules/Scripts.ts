/** Scripts and tasks that cannot be read, judged by their names. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Packages from "../../shell/wrappers/Packages.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Stage from "../deploy/Stage.ts"
import * as OutwardMessages from "../messages/OutwardMessages.ts"
import type { Condition, Rule } from "../Rule.ts"

const isTaskRunner = Names.oneOf("make gmake just task rake mage invoke inv turbo nx mise composer deno poe grunt gulp")
const isHarmlessStep =
  Names.oneOf(`test tests spec check lint verify validate dry dryrun plan diff notes changelog status list
  logs help prepare pre config template generate gen`)

const namesOf = (command: Command): ReadonlyArray<string> => {
  const { program, name, args, via, isWrapper } = command
  if (isWrapper) return []
  if (Names.has("npm pnpm yarn bun", program)) return [Packages.scriptCall(command)?.name ?? ""]
  if (isTaskRunner(program)) {
    const given = Options.read(args, "-C -f -j --filter")
    const targets = Word.texts(given.operands).filter((text) => !/[=/]|^(run|task)$/.test(text))
    if (Options.has(given, "-n --just-print --list --show --summary --dry")) return []
    return /^(g?make|rake|turbo)$/.test(program) ? targets : targets.slice(0, 1)
  }
  if (!name.text.includes(".") && !name.text.includes("/")) return []
  const isScript = /\.(sh|bash|ps1|py|rb|[cm]?[jt]s)$/.test(program) || /^(\.|bin|scripts?)\//.test(name.text)
  return isScript && !name.text.includes("node_modules") && !Names.has("pnpm yarn", via.at(-1)) ? [program] : []
}

const named =
  (action: RegExp): Condition =>
  (command, scene) =>
    namesOf(command).some((name) => {
      const tokens = Stage.tokens(name)
      // `build:release` only builds, but `build-and-deploy` also deploys.
      const isBuild = tokens.includes("build") && !tokens.includes("deploy") && !tokens.includes("and")
      if (!action.test(tokens.join(" ")) || tokens.some(isHarmlessStep) || isBuild) return false
      const stage = Stage.read([name])
      return (
        (stage === "unstated" ? Stage.of(command, scene) : stage) !== "other" &&
        !CommandPattern.isDryRun(command) &&
        !command.args.some(({ text }) => Names.has("--help -h --check", text))
      )
    })

const script = { class: "outward", advice: OutwardMessages.script, commands: "*" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...script,
    id: "outward.deploy-script",
    kind: "deploy",
    when: named(/\b(re)?deploy\b|\b(ship|promote|push|rollout|rollback) (to )?prod/),
    docs: {
      about:
        "A script or task named for deploying, unless it reads as something other than production. A script in package.json is judged by its name only when it cannot be found.",
      matches: [
        "make deploy-prod",
        "pnpm --filter web deploy:production",
        "./scripts/deploy.sh production",
        "bash deploy.sh",
        "just deploy",
      ],
      ignores: [
        "make deploy ENV=staging",
        "npm run deploy:preview",
        "npm run test:deploy",
        "make -n deploy",
        "bash -n deploy.sh",
      ],
    },
  },
  {
    ...script,
    id: "outward.release-script",
    kind: "release",
    when: named(/\b(release|publish)\b|\b(docker|image) push\b|\bpush (docker|images?)\b/),
    docs: {
      about: "A script or task that is named for releasing or publishing.",
      matches: ["npm run release", "yarn publish:npm", "make docker-push", "node scripts/publish.mjs"],
      ignores: [
        "npm run build:release",
        "npm run release:dry",
        "make release-notes",
        "node --test src/publish.test.ts",
      ],
    },
  },
]
