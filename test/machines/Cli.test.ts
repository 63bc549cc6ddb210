/** The bundled commands, with a stand-in ssh that runs the remote command in a second home folder. */
import { spawnSync } from "node:child_process"
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { assert, it } from "vitest"
import * as Stored from "../../src/domain/base/Stored.ts"
import * as Ssh from "../../src/domain/machines/Ssh.ts"
import { row } from "../deck/Scene.ts"
import * as Sandbox from "../support/Sandbox.ts"

/** The other home has watchdeck as npm links it, in ~/.local/bin, and its Node is not on the PATH. */
function make() {
  const [box, far] = [Sandbox.make(), Sandbox.make()]
  far.write(`${far.home}/.local/share/watchdeck/node`, `${process.execPath}\n--option=a/b\n`)
  far.write(`${far.home}/.local/bin/keep`, "")
  symlinkSync(Sandbox.CLI, `${far.home}/.local/bin/watchdeck`)
  for (const tool of ["sh", "cat"]) {
    far.write(`${far.home}/path/keep`, "")
    symlinkSync(`/bin/${tool}`, `${far.home}/path/${tool}`)
  }
  const script = `#!/bin/sh
echo "$SSH_ASKPASS_REQUIRE,$SSH_ASKPASS,$DISPLAY $*" >>${box.home}/ssh.log
while [ $# -gt 2 ]; do shift; done
[ "$1" = asleep ] && exec sleep 60
[ "$1" = slow ] && sleep 3
[ "$1" = noisy ] && { timeout 1 head -c 100000000 /dev/zero >&2 || echo held up >&2; exit 1; }
head -c 300000 /dev/urandom; printf 'Welcome, with no line break'
exec env -i HOME=${far.home} PATH=${far.home}/path /bin/sh -c "$2"
`
  box.write(`${box.home}/bin/ssh`, script, 0o755)
  const env = { PATH: `${box.home}/bin:${box.env.PATH}`, DISPLAY: ":0", SSH_ASKPASS: "/bin/false" }
  const session = (on: Sandbox.Sandbox, id: string, more = {}) =>
    on.write(`${on.state}/beacons/${id}.json`, Stored.encode(row(id, { updatedAt: Date.now(), ...more })))
  return {
    ...box,
    far,
    session,
    file: `${box.home}/.config/watchdeck/machines.json`,
    calls: () => (existsSync(`${box.home}/ssh.log`) ? box.read(`${box.home}/ssh.log`).trim().split("\n") : []),
    cli: (...args: string[]) => box.cli(args, { env }),
  }
}

it("adds, lists and removes a machine, and keeps the file's comments and line ends", () => {
  const { cli, calls, far, file, read, session, write } = make()
  write(file, "\ufeff// Mine\r\n{\r\n}\r\n")
  session(far, "abc")
  assert.match(
    cli("machines", "add", "dev", "me@box", "--auto-approve").stdout,
    /Added dev: .* 1 session\.\n.*also act/,
  )
  assert.match(calls()[0], /^never,, -T -o BatchMode=yes .*ClearAllForwardings=yes.*ForwardAgent=no.* me@box sh -c /)
  assert.notMatch(calls()[0], /HostKey|KnownHosts/i)
  assert.match(cli("machines", "list").stdout, /dev +me@box +on/)
  assert.include(cli("machines", "add", "dev", "other").stderr, "already stands for me@box")
  assert.include(cli("machines", "add", "dev", "me@box").stdout, "do not act")
  assert.strictEqual(cli("machines", "add", "--", "bad", "-oProxyCommand=x").status, 2)
  assert.lengthOf(calls(), 1)
  assert.strictEqual(cli("machines", "remove", "dev").status, 0)
  assert.match(read(file), /^\ufeff\/\/ Mine\r\n\{\r\n {2}"machines": \{\}\r\n\}\r\n$/)
})

it("says what is missing, and adds nothing", () => {
  const box = make()
  rmSync(`${box.far.home}/.local/bin/watchdeck`)
  box.far.write(
    `${box.far.home}/.local/bin/watchdeck`,
    `#!/bin/sh\necho 'Unknown subcommand "serve"' >&2; exit 2\n`,
    0o755,
  )
  assert.include(box.cli("machines", "add", "dev", "box").stderr, "too old")
  const { status, stderr } = Sandbox.make().cli(["machines", "add", "dev", "box"], { env: { PATH: box.project } })
  assert.deepStrictEqual([status, stderr.includes("ssh is not installed"), existsSync(box.file)], [1, true, false])
})

it("reads the stored file, and leaves a damaged one alone", () => {
  const { cli, file, read, write } = make()
  write(file, readFileSync(`${Sandbox.ROOT}/test/fixtures/machines-1/machines.json`))
  assert.deepStrictEqual(JSON.parse(cli("machines", "list", "--json").stdout), [
    { name: "dev", destination: "me@devbox", autoApprove: true },
  ])
  for (const key of ["port", "auto_approve"]) {
    write(file, JSON.stringify({ machines: { dev: { destination: "devbox", [key]: 1 } } }))
    assert.include(cli("machines", "list").stderr, `but not "${key}"`)
  }
  write(file, JSON.stringify({ machines: { dev: { destination: "jo\u0308rg@devbox" } } }))
  assert.include(cli("machines", "list").stdout, "rg@devbox")
  const damaged = '{ "machines": { "dev": { "destination": "-oProxyCommand=x" } } }'
  write(file, damaged)
  assert.include(cli("machines", "add", "gpu", "box").stderr, "left as it is")
  const { status, stderr } = cli("ls")
  assert.deepStrictEqual([status, stderr.includes("machines.json"), read(file)], [0, true, damaged])
})

it("starts ssh only for what is not here, and names a machine that does not answer", () => {
  const box = make()
  box.write(box.file, JSON.stringify({ machines: { gpu: { destination: "asleep" } } }))
  box.session(box, "here")
  assert.strictEqual(box.cli("ls", "--short").stdout, "1 idle\n")
  assert.strictEqual(JSON.parse(box.cli("show", "here", "--json").stdout).machine, null)
  assert.include(box.cli("approve", "he").stderr, "has no request waiting")
  assert.deepStrictEqual(box.calls(), [])
  const { status, stdout, stderr } = box.cli("ls", "--json")
  assert.deepStrictEqual(
    [status, JSON.parse(stdout).length, stderr],
    [0, 1, "watchdeck: gpu did not answer in time.\n"],
  )
})

it("waits for a slow machine if it is named", () => {
  const box = make()
  box.write(box.file, JSON.stringify({ machines: { dev: { destination: "slow" } } }))
  box.session(box.far, "abc")
  assert.include(box.cli("show", "abc").stderr, "name it: abc@dev")
  assert.strictEqual(JSON.parse(box.cli("show", "abc@dev", "--json").stdout).machine, "dev")
})

it("holds up a machine that floods its error output, and keeps the end of it", () => {
  assert.match(make().cli("machines", "add", "dev", "noisy").stderr, /did not start there: .*held up/)
})

it("serve greets, and ends with its input", () => {
  const { status, stdout } = make().cli("serve")
  assert.strictEqual(status, 0)
  assert.match(stdout, /^\n@watchdeck \{"_tag":"Hello","protocol":1,.*\}\n$/)
})

it.for(["bash", "dash", "zsh", "fish", "tcsh"])("the remote command works in %s", (shell, { skip }) => {
  const box = Sandbox.make()
  box.write(`${box.home}/.local/bin/watchdeck`, '#!/bin/sh\necho "ran $*"\n', 0o755)
  const command = Ssh.serve({ name: "dev", destination: "box", autoApprove: false }).at(-1)
  const env = { HOME: box.home, PATH: "/usr/bin:/bin" }
  const { error, stdout } = spawnSync(shell, ["-c", command], { env, encoding: "utf8" })
  if (error) skip(`${shell} is not installed`)
  assert.strictEqual(stdout, "ran serve\n")
})
