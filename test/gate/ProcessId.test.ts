import { afterAll, assert, it } from "vitest"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

it.each([
  ["D=/tmp/try-$$; mkdir -p $D && cd $D && git init -q && git add -A && git commit -m a && git reset --hard", []],
  ["rm -rf /tmp/try-$$", []],
  ["rm -rf ~/notes-$$", ["files.delete-tree"]],
])("follows a path with the process id in %s", async (line, rules) =>
  assert.deepStrictEqual(
    (await gate.findings(line)).filter(({ waiver }) => waiver === undefined).map(({ rule }) => rule),
    rules,
  ),
)

it("still knows the shell's own environment file", async () =>
  assert.strictEqual(await gate.classOf("cat /proc/$$/environ"), "secret"))
