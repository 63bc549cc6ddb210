/** The programs that are taken to leave git's branch alone: test and build tools, and everyday commands. */
import * as Regex from "../../base/Regex.ts"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Packages from "../../shell/wrappers/Packages.ts"
import * as Unknown from "../../shell/wrappers/Unknown.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as BeforePush from "./BeforePush.ts"

const isTool =
  Names.oneOf(`tsc tsgo vue-tsc vitest jest mocha ava tap playwright cypress eslint oxlint oxfmt biome prettier
  stylelint markdownlint knip vite webpack rollup esbuild tsup next nuxt astro ng turbo nx lint-staged pytest tox nox mypy
  pyright ruff black isort flake8 pylint coverage pre-commit rustc rustfmt gofmt goimports golangci-lint staticcheck mvn mvnw
  gradle gradlew sbt dotnet msbuild swift swiftlint swiftformat xcodebuild flutter dart rspec rubocop phpunit pest phpstan pint
  cmake ctest ninja meson bazel gcc g++ cc clang clang++ clang-format zig cabal shellcheck shfmt actionlint hadolint yamllint
  mkdocs sphinx-build hugo tflint`)

const isEveryday =
  Names.oneOf(`cat head tail grep egrep fgrep rg sed awk cut tr sort uniq tee jq yq diff cmp find fd sleep date
  pwd popd set unset exit return wait shift seq mktemp realpath readlink curl wget ps df uname whoami hostname column nl xargs
  set-location push-location pop-location write-output write-host get-content select-object select-string out-null`)

const runsChecks = CommandPattern.anyOf(`cargo build|check|test|nextest|clippy|fmt|doc|bench|audit|fetch|update
  go build|test|vet|fmt|mod|get|install; node --test|--check; deno test|lint|fmt|check; mix test|compile|format|credo
  uv|poetry|pdm|pipenv|bundle|composer sync|lock|install|build|check|test; rails|rake test|spec; php artisan test
  terraform|tofu fmt|validate; docker build; helm lint; gh|glab pr|mr|issue|run|ci view|list|status|checks|diff|create|comment|edit|watch
  gh auth status`)

const TASK_WORD = /test|t|spec|check|lint|build|compile|fmt|format|type-?check|types|verify|ci|all|clean|vet|e2e/
const TASK = Regex.sequence("", /^/, TASK_WORD, /s?([:_-]|$)/)

const ON_PATH = /^[^/]*$/
const IN_BIN_FOLDER = /(\.bin|vendor\/bin|venv\/bin|^\/usr\/(local\/)?bin|^\/bin)\/[^/]+$/
const LAUNCHER = /(gradlew|mvnw|bin\/rails)$/
/** A program in the project is a script, whatever it is called, unless a package manager or a build tool put it there. */
const INSTALLED = Regex.anyOf("", ON_PATH, IN_BIN_FOLDER, LAUNCHER)

const runsHarmlessTask = (command: Command): boolean => {
  const { program, args } = command
  if (Names.has("npm pnpm yarn bun", program)) {
    const name = Packages.scriptCall(command)?.name
    return name === undefined || TASK.test(name) || isTool(name)
  }
  if (/^python[\d.]*$/.test(program)) {
    const module = Options.value(Options.leading(args.slice(0, 2), "-m"), "-m")?.text
    const isDjangoTest = args[0]?.text === "manage.py" && args[1]?.text === "test"
    return isTool(module) || Names.has("unittest build compileall py_compile pip", module) || isDjangoTest
  }
  if (!Names.has("make gmake just task", program)) return false
  const { operands } = Options.read(args, "-C -f")
  return operands.every(({ text }) => TASK.test(text) || /^\d+$|=/.test(text))
}

/** A test or build task may start its tool in any way, as `"test": "node test/run.js"` does. */
const isInsideHarmlessTask = ({ via, program, name }: Command): boolean =>
  name.isKnown &&
  !/^((ba|z|da)?sh|source|\.)$/.test(program) &&
  via.some((step) => step.includes(" ") && TASK.test(step.slice(step.lastIndexOf(" ") + 1)))

export const includes = (command: Command): boolean => {
  const { program, name, args } = command
  if (program === "" || BeforePush.onlyForwardsToGit(command)) return true
  if (Names.has("source .", program)) return args[0]?.text.endsWith("/bin/activate") === true
  if (!INSTALLED.test(name.text)) return false
  // In `ruff format .`, the reader also tries `format` as a program.
  if (program === "format" || isTool(command.via.at(-1))) return true
  return (
    isTool(program) ||
    isEveryday(program) ||
    (program !== "go" && Unknown.isInert(program)) ||
    runsChecks(command) ||
    runsHarmlessTask(command) ||
    isInsideHarmlessTask(command)
  )
}
