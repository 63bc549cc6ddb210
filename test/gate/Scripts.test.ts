/** The gate reads scripts, Makefiles and task files. All of them are data here, and none is run. */
import * as Effect from "effect/Effect"
import { afterAll, assert, describe, it } from "vitest"
import * as ExplainView from "../../src/domain/gate/ExplainView.ts"
import type { Example } from "../../src/domain/gate/Rule.ts"
import * as Explain from "../../src/programs/gate/Explain.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Context from "./Context.ts"

const box = Context.make()
afterAll(() => box.remove())

const HELD = "npm publish"

const files: Record<string, string> = {
  "go.sh": `#!/usr/bin/env bash\nset -eu\n\n${HELD}\n`,
  "bin/go": `#!/bin/sh\r\n${HELD}\r\n`,
  "bin/snake": `#!/usr/bin/env python3\n${HELD}\n`,
  "ops/menu.sh": `#!/bin/bash
ship() { ${HELD}; }
unused() { git reset --hard; }
helper() { local action=other; }
action="\${1:-status}"
helper
case "$action" in
  status | st*) git status ;;
  ship) ship ;;
  *) echo "git push --force" ;;
esac
`,
  "ops/flags.sh": `DRY=false
while [ $# -gt 0 ]; do
  case $1 in
    --preview) DRY=true ;;
    --usage) echo usage; exit 0 ;;
  esac
  shift
done
if $DRY; then echo nothing; else ${HELD}; fi
`,
  "ops/doubt.sh": `if ping -c1 host; then MODE=safe; fi\ncase $MODE in safe) ;; *) ${HELD} ;; esac\n`,
  "ops/eval.sh": `eval "x=$(opts) ("\nout=$(check) && exit 0\n${HELD}\n`,
  "ops/getopt.sh": `o=$(getopt -o v -- "$@")\neval set -- "$o"\nshift\ncase $1 in ship) ${HELD} ;; esac\n`,
  "ops/shift.sh": `while getopts v flag; do shift; done\n[ "$1" = ship ] && ${HELD}\n`,
  "ops/here.sh": `cd "$(dirname "$0")"\n./menu.sh "$@"\n`,
  "ops/root.sh": `ROOT="$(cd "$(dirname "\${BASH_SOURCE[0]}")/.." && pwd)"\n. "$ROOT/ops/lib.sh"\nsend\n`,
  "ops/top.sh": `cd "$(git rev-parse --show-toplevel)"\n"\${0%/*}/../go.sh"\n`,
  "ops/lib.sh": `send() {\n  ${HELD}\n}\n`,
  "ops/shadow.sh": "npm() { :; }\n",
  "ops/plumbing.sh": `n=$(grep -c x f || echo 0)
make | tee log; echo "\${PIPESTATUS[0]}"
curl -H "Authorization: Bearer $API_TOKEN" -H "X: $(gh auth token)" https://example.com
work=$(find-work); rm -rf "$work" "\${OUT:-dist}"
cat <<TEXT
git push --force
TEXT
`,
  "ops/leak.sh": "cat .env\n",
  "ops/vars.sh": "export API_KEY=plain-value-here\n",
  "ops/wipe.sh": 'rm -rf "$STEAM_ROOT/"*\n',
  "ops/broken.sh": `${HELD}\nif then (\n`,
  "ops/outer.sh": `./ops/broken.sh\n./ops/huge.sh\ngit reset --hard\n`,
  "ops/huge.sh": `${HELD}\n${"true\n".repeat(5_000)}`,
  "ops/long.sh": `${HELD}\n${"#".repeat(300_000)}\n`,
  "ops/self.sh": "./ops/self.sh\n./ops/self.sh\n./ops/self.sh\n./ops/self.sh\n",
  "deploy.sh": "echo done\n",
  "go.ps1": `param([switch]$Quiet, [string]$Verb = "view")\n\n# A comment.\nnpm $Verb\n`,
  "ops/outer.ps1": `& "$PSScriptRoot/../go.ps1" -Quiet publish\n`,
  Makefile: `include mk/*.mk
TOOL ?= npm
VERB := view
LOOP = $(LOOP) $(LOOP)
define send
@echo sending
$(TOOL) $(1)
endef
.PHONY: all
all: build
build:
\t@echo "git push --force" $(LOOP)
\t-$(RM) -r dist
out: build upload
upload:
\t@cd . && \\
\t  $(TOOL) publish
show: ; $(TOOL) $(VERB)
own: VERB = publish
own: show
called:
\t$(call send,publish)
below:
\t$(MAKE) -C web up
maybe:
ifeq ($(MODE),real)
\t${HELD}
else
\techo no
endif
do-%:
\t$* publish
deploy:
\techo done
`,
  "mk/more.mk": `.DEFAULT_GOAL := all\nincluded:\n\t${HELD}\n`,
  "web/Makefile": `up:\n\t${HELD}\n`,
  justfile: `import 'more.just'
mod tools
tool := "npm"
alias o := out

build:
    echo "git push --force"

out: build (pkg "publish")

[no-cd]
@pkg verb="view" *flags:
    {{tool}} {{ verb }} {{flags}}

long:
    #!/usr/bin/env bash
    if true; then
      ${HELD}
    fi

snake:
    #!/usr/bin/env python3
    ${HELD}
`,
  "more.just": `imported:\n  ${HELD}\n`,
  "tools/mod.just": `up:\n  ${HELD}\n`,
  "Taskfile.yml": `version: "3"
includes:
  web: ./web
vars:
  TOOL: npm
tasks:
  default: echo "git push --force"
  pkg:
    cmds:
      - '{{.TOOL}} {{.VERB | default "view"}} {{.CLI_ARGS}}'
  out:
    aliases: [o]
    cmds:
      - task: pkg
        vars: { VERB: publish }
  after:
    deps: [out, after]
`,
  "web/Taskfile.yml": `version: "3"\ntasks:\n  up:\n    cmds:\n      - |\n        echo up\n        ${HELD}\n`,
  "mise.toml": `[tasks]\npkg = "npm"\n\n[tasks.out]\nalias = "o"\nrun = ["echo a", "${HELD}"]\n\n[tasks.after]\ndepends = ["ou*"]\n`,
  "mise-tasks/db/up": `#!/bin/bash\n${HELD}\n`,
}
for (const [name, text] of Object.entries(files)) box.write(name, text)

const places = async (example: Example) =>
  (await box.findings(example)).map(({ script }) => script && `${script.file}:${script.line}`)

describe("a held command in a file", () => {
  it.each<[Example, string]>([
    ["./go.sh", "go.sh:4"],
    ["bash -e go.sh", "go.sh:4"],
    ["source go.sh", "go.sh:4"],
    ["cd src && sudo ../go.sh", "go.sh:4"],
    ["cat go.sh | sh", "go.sh:4"],
    ["ssh host bash -s < go.sh", "go.sh:4"],
    ["bin/go", "bin/go:2"],
    ["ops/menu.sh ship", "ops/menu.sh:2"],
    ["ops/flags.sh -v", "ops/flags.sh:9"],
    ["ops/eval.sh", "ops/eval.sh:3"],
    ["ops/getopt.sh -v ship", "ops/getopt.sh:4"],
    ["ops/doubt.sh", "ops/doubt.sh:2"],
    ["ops/shift.sh -v ship", "ops/shift.sh:2"],
    ['ops/menu.sh "$WHAT"', "ops/menu.sh:2"],
    ["bash ops/here.sh ship", "ops/menu.sh:2"],
    ["ops/root.sh", "ops/lib.sh:2"],
    ["ops/top.sh", "go.sh:4"],
    [". ops/lib.sh; send", "ops/lib.sh:2"],
    ["ops/leak.sh", "ops/leak.sh:1"],
    ["ops/wipe.sh", "ops/wipe.sh:1"],
    ["ops/outer.sh", "ops/outer.sh:3"],
    [`echo '${HELD}' > new.sh; echo true >> new.sh; sh new.sh`, "new.sh:1"],
    [`{ echo '${HELD}'; echo true; } > new.sh; ./new.sh`, "new.sh:1"],
    ["echo true >> bin/go; bash bin/go", "bin/go:2"],
    [`printf 'a:\\n\\t${HELD}\\n' > new.mk; make -f new.mk`, "new.mk:2"],
    [["PowerShell", ".\\go.ps1 -Verb publish"], "go.ps1:4"],
    ["pwsh -NoProfile -File ops/outer.ps1", "go.ps1:4"],
    ["make -j 4 out", "Makefile:17"],
    ["make show VERB=publish", "Makefile:18"],
    ["make own", "Makefile:18"],
    ["make called", "Makefile:22"],
    ["make below", "web/Makefile:2"],
    ["make -C web", "web/Makefile:2"],
    ["make -f web/Makefile up", "web/Makefile:2"],
    ["MODE=real make maybe", "Makefile:27"],
    ["make do-npm", "Makefile:32"],
    ["make included", "mk/more.mk:3"],
    ["just o", "justfile:13"],
    ["cd src; just build pkg publish", "justfile:13"],
    ["just long", "justfile:18"],
    ["just imported", "more.just:2"],
    ["just tools::up", "tools/mod.just:2"],
    ["task o", "Taskfile.yml:10"],
    ["task after", "Taskfile.yml:10"],
    ["task pkg VERB=publish", "Taskfile.yml:10"],
    ["task web:up", "web/Taskfile.yml:7"],
    ["mise run o", "mise.toml:6"],
    ["mise after", "mise.toml:6"],
    ["mise run pkg view ::: pkg publish", "mise.toml:2"],
    ["mise run db:up", "mise-tasks/db/up:2"],
  ])("is found from %j at %s", async (example, place) => assert.deepStrictEqual(await places(example), [place]))

  it("is named in the reason, the trace and the view", async () => {
    const request = { tool: "Bash", input: { command: "./go.sh" }, cwd: box.project, project: box.project }
    const explained = await Effect.runPromise(Effect.provide(Explain.explain(request, "balanced"), box.layer()))
    assert.include(explained.findings[0]?.reason, "Line 4 of go.sh runs: npm publish")
    assert.deepStrictEqual(explained.trace.commands.at(-1)?.script, { file: "go.sh", line: 4 })
    assert.include(JSON.stringify(ExplainView.lines(explained, [], box.project)), "go.sh:4, via go.sh")
  })
})

it.each<[Example]>([
  ["bash -n go.sh"],
  ["cat go.sh"],
  ["ssh host ./go.sh"],
  ["bin/snake"],
  ["./missing.sh"],
  ["ops/menu.sh"],
  ["ops/menu.sh stat"],
  ["ops/here.sh other"],
  ["ops/flags.sh -v --preview"],
  ["ops/flags.sh --usage"],
  ["source ops/lib.sh"],
  ["ops/plumbing.sh"],
  ["ops/broken.sh"],
  ["ops/huge.sh"],
  ["ops/long.sh"],
  ["ops/self.sh"],
  ["echo true > go.sh; ./go.sh"],
  [["PowerShell", "./go.ps1"]],
  ["make"],
  ["make show maybe"],
  ["make -n out below"],
  ["just"],
  ["just pkg"],
  ["just pkg publish --dry-run"],
  ["just --dry-run out"],
  ["just snake"],
  ["task"],
  ["task pkg"],
  ["task out -- --dry-run"],
  ["task --dry out"],
  ["mise run -n out"],
  ["mise install"],
])("%j has no finding", async (example) => assert.deepStrictEqual(await box.rulesOf(example), []))

it.each(["./deploy.sh", "bash deploy.sh", "make deploy"])("%s is still held by its name", async (line) =>
  assert.deepStrictEqual(await box.rulesOf(line), ["outward.deploy-script"]),
)

it.each(["ops/shadow.sh", "source ops/shadow.sh"])("a function in %s hides nothing on the line", async (line) =>
  assert.strictEqual(await box.classOf(`${line}; ${HELD}`), "outward"),
)

const commandsOf = async (command: string) => {
  const request = { tool: "Bash", input: { command }, cwd: box.project, project: box.project }
  const evaluated = Gate.evaluate(request, ({ scene }) => scene.commands)
  return (await Effect.runPromise(Effect.provide(evaluated, box.layer()))).value
}

it("takes no secret's value from a file", async () => {
  const line = "source ops/vars.sh; source .env; echo $API_KEY"
  assert.deepStrictEqual(await box.rulesOf(line), ["secret.variable"])
  const texts = (await commandsOf(line)).flatMap(({ args }) => args.map(({ text }) => text))
  assert.notMatch(texts.join(" "), /plain-value|not-a-real/)
})

it("marks the command that starts a script, and does not make it a wrapper", async () => {
  const [first] = await commandsOf("make build")
  assert.deepInclude(first, { program: "make", startsScript: true, isWrapper: false })
})
