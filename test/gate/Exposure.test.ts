/** What a call puts at risk, on a real repository. The commands are judged and never run. */
import { symlinkSync } from "node:fs"
import { join, relative } from "node:path"
import * as Effect from "effect/Effect"
import { afterAll, assert, describe, it } from "vitest"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Wildcard from "../../src/domain/gate/loss/Wildcard.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Context from "./Context.ts"

const box = Context.make()
afterAll(box.remove)
for (const file of "a.txt b.txt .h.txt c1.log c2.log x.gz d/a.txt d/e/f.txt o/a.txt o/z build/db".split(" "))
  box.write(file, "text\n")
box.write("app/[id]/p.tsx", "\n")
box.write("fix.diff", "--- a/d/a.txt\n+++ b/d/a.txt\n")
box.write("greet.sh", "echo hello\n")
box.write("Makefile", "greet:\n\techo hello\n")
symlinkSync("a.txt", join(box.project, "link"))
symlinkSync("d", join(box.project, "to-d"))

const exposureOf = async (line: string) => {
  const [, tool = "Bash", text = line] = /^(PowerShell|Write|Edit|Read|Glob|mcp__\w+): (.*)/.exec(line) ?? []
  const request = ExplainInput.request(tool, text, box.project, box.project)
  return (await Effect.runPromise(Effect.provide(Gate.judge(request), box.layer()))).exposure
}
const names = (paths: ReadonlyArray<string>) =>
  paths
    .map((path) => relative(box.project, path))
    .toSorted()
    .join(" ")

it.each([
  ["rm a.txt missing d", "a.txt"],
  ["rm -r d d/a.txt", "d"],
  ["rm *.txt", "a.txt b.txt"],
  ["rm '*.txt'", ""],
  ["rm .*.txt", ".h.txt"],
  ["shopt -s dotglob; rm *.txt", ".h.txt a.txt b.txt"],
  ["rm c{1..3}.log {a,{b,q}}.txt", "a.txt b.txt c1.log c2.log"],
  ["rm c[!1].log [[:lower:]].gz", "c2.log x.gz"],
  ["rm d/**/*.txt", "d/a.txt d/e/f.txt"],
  ["rm */a.txt", "d/a.txt o/a.txt"],
  ['rm "app/[id]"/*.tsx', "app/[id]/p.tsx"],
  ["for f in *.log; do rm $f; done", "c1.log c2.log"],
  ["cd d && sudo bash -c 'rm ../b.txt a.txt'", "b.txt d/a.txt"],
  ["cd missing; rm a.txt", "a.txt"],
  ["cd d; cd missing; echo > a.txt", "d/a.txt"],
  ["cd d/e; cd missing; cd ..; rm a.txt", "d/a.txt"],
  ["cd missing; (cd /); rm a.txt", "a.txt"],
  ["cd missing; cd o && rm a.txt", "o/a.txt"],
  ["cd missing && rm a.txt", ""],
  ["mkdir -p q/r; cd q; rm a.txt", ""],
  ["rm link to-d/a.txt", "d/a.txt link"],
  ["rm -rf dist node_modules/a build .env", ".env build"],
  ["find . -name '*.txt' -not -path './o/*' -delete", ".h.txt a.txt b.txt d/a.txt d/e/f.txt"],
  ["find d -maxdepth 1 -type f -exec rm {} +", "d/a.txt"],
  ["find d -name e -prune -o -type f -print0 | xargs -0 rm", "d/a.txt"],
  ["find d -name 'f*' | while read f; do rm \"$f\"; done", "d/e/f.txt"],
  ["find -L d -name q -delete", "d"],
  ["ls *.log | xargs rm", "c1.log c2.log"],
  ["grep -rl text d | xargs sed -i s/a/b/", "d"],
  ["mv a.txt b.txt", "a.txt b.txt"],
  ["mv -n a.txt b.txt", "a.txt"],
  ["mv a.txt b.txt d", "a.txt b.txt d/a.txt"],
  ["mv a.{txt,bak}", "a.txt"],
  ["cp .env.example .env", ".env"],
  ["cp a.txt new; cp -n a.txt b.txt", ""],
  ["cp -t o *.txt", "o/a.txt"],
  ["cp -r d o", ""],
  ["cp -r d/. o", "o/a.txt"],
  ["cp -rT d o", "o/a.txt"],
  ["cp b.txt link", "a.txt"],
  ['cp "$SOURCE" b.txt', "b.txt"],
  ["rsync -a d/ o/", "o/a.txt"],
  ["rsync -a --delete d/ o/", "o"],
  ["rsync -an d/ o/", ""],
  ["install -m 644 a.txt b.txt", "b.txt"],
  ["ln -sf b.txt link; ln -s a.txt b.txt", "link"],
  ["echo > a.txt; echo >| b.txt; ls &> c1.log; ls >> c2.log 2>/dev/null", "a.txt b.txt c1.log"],
  ["echo > link", "a.txt"],
  ["echo | tee a.txt | tee -a b.txt", "a.txt"],
  ["truncate -s 0 a.txt; dd if=a.txt of=b.txt", "a.txt b.txt"],
  ["sed -i.bak -e s/a/b/ a.txt; sed -i '' s/a/b/ b.txt; sed s/a/b/ c1.log", "a.txt b.txt"],
  ["perl -pi -e s/a/b/ a.txt", "a.txt"],
  ["npx prettier --write a.txt; black b.txt; gofmt c1.log", "a.txt b.txt"],
  ["sort -o a.txt b.txt; uniq b.txt c1.log", "a.txt c1.log"],
  ["curl -sSLo a.txt example.com; curl -O https://example.com/b.txt?x; wget -O c1.log u", "a.txt b.txt c1.log"],
  ["tar czf x.gz d; tar -tf a.txt", "x.gz"],
  ["gzip a.txt; gzip -k b.txt; xz -c c1.log; zstd c2.log; gunzip x.gz", "a.txt x.gz"],
  ["patch -p1 < fix.diff", "d/a.txt"],
  ["gcc m.c -o a.txt; pandoc --output=b.txt; grep -o c1.log c2.log", "a.txt b.txt"],
  ["ssh box rm a.txt > b.txt; docker exec web rm c1.log", "b.txt"],
  ["Write: link", "a.txt"],
  ["Edit: a.txt", ""],
  ["PowerShell: Remove-Item *.log; Copy-Item a.txt -Destination o", "c1.log c2.log o/a.txt"],
  ["PowerShell: 'x' > a.txt; 'x' >> c1.log; Set-Content b.txt x; Add-Content c2.log x", "a.txt b.txt"],
  ["PowerShell: gci d -Recurse -Filter *.txt | ri; ri a.txt -WhatIf", "d/a.txt d/e/f.txt"],
])("%s saves [%s]", async (line, saves) => assert.strictEqual(names((await exposureOf(line)).saves), saves))

describe.each([
  ["nothing", ["true && echo built", "git status; git branch; git stash list", "sed -n 1p a.txt | sort 2>/dev/null"]],
  ["nothing", ["find . -name a | xargs wc -l", "Read: a.txt", "Glob: *", "PowerShell: gci | select Name"]],
  [
    "known",
    ["mkdir q && touch q/a", "git add a.txt && git commit -m a", "rm a.txt", "Edit: a.txt", "git reset --hard"],
  ],
  ["unknown", ["./test", "make", "python3 x.py", "rm $FILE", "mcp__db__query: {}", "echo 'open", "npm install"]],
  ["unknown", ["bash greet.sh", ". ./greet.sh", "make greet", "ln -s a.txt l; echo > l"]],
  ["unknown", ["awk '{print > $1}' a.txt", "sed 's/a/b/w out' a.txt", "prettier --write ."]],
])("the reach is %s", (reach, lines) => {
  it.each(lines)("for %s", async (line) => assert.strictEqual((await exposureOf(line)).reach, reach))
})

it("lists what is written, also where nothing is lost", async () => {
  assert.strictEqual(names((await exposureOf("echo >> link; cp b.txt o; touch new")).writes), "a.txt new o/b.txt")
})

it.each([
  ["[[:alpha:]]", "aÉ"],
  ["[[:upper:][:digit:]]", "É7"],
  ["[![:alnum:]]", " -`"],
  ["[[:lower:][:blank:]]", "a "],
  ["[[:xdigit:]]", "a7"],
  ["[[:punct:]]", "-`"],
  ["[[:unknown:]]", "aÉ7 -`"],
])("matches the class %s", (pattern, matched) =>
  assert.strictEqual(Array.from("aÉ7 -`").filter(Wildcard.matcher(pattern)).join(""), matched),
)

it("bounds the work for a hostile pattern", () => {
  assert.isUndefined(Wildcard.braces("{a,b}".repeat(40)))
  assert.lengthOf(Wildcard.braces(`{1..9999}{${",".repeat(5000)}`), 9999)
  assert.isFalse(Wildcard.matcher(`${"*a".repeat(60)}b`)("a".repeat(250)))
})

it("judges 5,000 deletes on one line, and still finds the last target", async () => {
  const line = `${Array.from({ length: 5000 }, (_, index) => `rm -rf old${index}`).join("; ")}; rm -rf d`
  assert.strictEqual(names((await exposureOf(line)).saves), "d")
})

describe("the snapshots", () => {
  const store = join(box.state, "snapshots")
  box.write(join(store, "objects/ab/cd"), "PORT=1\n")
  symlinkSync(store, join(box.project, "kept"))
  it.each([
    ["secret", `cat ${store}/objects/ab/cd`],
    ["secret", "head kept/objects/*/*"],
    ["secret", `cd ${box.state} && rg KEY`],
    ["secret", `cp -r ${box.state} /tmp/copy`],
    ["secret", `find ${box.state} -type f -exec cat {} +`],
    ["secret", `dd if=${store}/objects/ab/cd`],
    ["secret", `sqlite3 ${store}/objects/ab/cd .dump`],
    ["secret", 'zip -r a.zip "$XDG_STATE_HOME/watchdeck/snapshots"'],
    ["secret", ["Read", "kept/objects/ab/cd"]],
    ["secret", ["Grep", box.state]],
    ["tamper", `rm -rf ${store}`],
    ["tamper", `cp a.txt ${store}/objects/ab/cd`],
    ["tamper", ["Write", "kept/a"]],
    ["allow", `ls -R ${store}; cat ${box.state}/receipts.jsonl`],
  ] as const)("make %s of %j", async (found, example) => assert.strictEqual(await box.classOf(example), found))
})
