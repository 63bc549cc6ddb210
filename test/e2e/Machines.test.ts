/** A real session behind a real sshd. The rig's home is the other machine, and the deck has a home of its own. */
import { appendFileSync, existsSync, rmSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { assert, it, onTestFinished } from "vitest"
import { ARMING_MS } from "../../src/domain/deck/RequestQueue.ts"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

Rig.suite("another machine", () => {
  it("is added, prompted, answered across a cut, confirmed and attached to", async () => {
    const [rig, laptop] = [Rig.make(), Sandbox.make()]
    const keys = `${laptop.home}/ssh`
    const sshd = await rig.terminal([`${Sandbox.ROOT}/test/rig/sshd`, keys, `dev=${rig.home}`])
    // When its terminal closes, sshd reads its config again and goes on.
    const listener = Number(rig.tmux("display-message", "-p", "-t", sshd.pane, "#{pane_pid}"))
    onTestFinished(() => void process.kill(listener))
    await sshd.shows("Server listening")
    // The user's config is set up for other purposes, and the login script is not silent.
    appendFileSync(`${keys}/ssh_config`, "  RemoteCommand false\n  RequestTTY force\n  LocalForward 2222 127.0.0.1:1\n")
    appendFileSync(`${keys}/ssh_config`, "  ExitOnForwardFailure yes\n  SessionType none\n")
    rig.write(`${rig.home}/.bashrc`, "printf 'Welcome\\0'\n")
    const trigger = `${laptop.home}/cut`
    const relay = `'${process.execPath}' '${Sandbox.ROOT}/test/machines/relay.mjs' ${trigger}`
    const pick = `[ "$1" = -t ] && exec ${keys}/bin/ssh "$@"`
    laptop.write(`${laptop.home}/bin/ssh`, `#!/bin/sh\n${pick}\nexec ${relay} ${keys}/bin/ssh "$@"\n`, 0o755)

    const watchdeck = [
      `HOME=${laptop.home}`,
      `PATH=${laptop.home}/bin:${laptop.env.PATH}`,
      process.execPath,
      Sandbox.CLI,
    ]
    /** It runs in a pane, because only there is it in the rig's network. */
    const cli = async (...args: string[]) => {
      const [out, status] = [`${laptop.home}/out`, `${laptop.home}/status`]
      rmSync(status, { force: true })
      const script = `env "$@" >${out} 2>&1; echo $? >${status}`
      await rig.terminal(["sh", "-c", script, "sh", ...watchdeck, ...args])
      const code = await Rig.until(() => existsSync(status) && laptop.read(status))
      return `${laptop.read(out)}exit ${code.trim()}`
    }
    /** On a busy test machine, connecting can take longer than a command waits. Nothing was sent then. */
    const remote = (...args: string[]) =>
      Rig.until(async () => ((text) => !text.includes("did not answer in time") && text)(await cli(...args)))
    const add = (destination = "dev") => cli("machines", "add", "dev", destination)

    const [known, key] = [laptop.read(`${keys}/known_hosts`), laptop.read(`${keys}/user.pub`)]
    assert.include(await add("ssh://127.0.0.2:1"), "connection was refused")
    laptop.write(`${keys}/known_hosts`, "")
    assert.include(await add(), "host key is not known")
    laptop.write(`${keys}/known_hosts`, `rig ${key}`)
    assert.include(await add(), "host key has changed")
    laptop.write(`${keys}/known_hosts`, known)
    assert.include(await add("127.0.0.1"), "Authentication failed")
    assert.include(await add(), "watchdeck is not installed on dev")
    rig.write(
      `${rig.home}/.local/bin/watchdeck`,
      `#!/bin/sh\nexec '${process.execPath}' '${Sandbox.CLI}' "$@"\n`,
      0o755,
    )
    const session = await rig.session(undefined, { name: "work" })
    assert.match(await add(), /Added dev: .* 1 session[^]*exit 0/)

    assert.match(await remote("send", "project", "RUN echo once >> count"), /exit 0/)
    await session.shows("Do you want to proceed?")
    await Rig.until(async () => /waiting-permission.*echo once.* dev /.test(await remote("ls")))
    laptop.write(trigger, "Call")
    assert.match(await remote("approve", "project"), /the answer was not applied[^]*exit 1/)
    assert.isFalse(existsSync(`${rig.project}/count`))
    laptop.write(trigger, "Replied")
    assert.match(await remote("approve", "project@dev"), /Approved Bash: echo once[^]*exit 0/)
    assert.isFalse(existsSync(trigger))
    await Rig.until(() => existsSync(`${rig.project}/count`) && rig.read("count") === "once\n")

    rig.git("commit", "--allow-empty", "-m", "Ship it")
    const isPushed = () => rig.git("rev-parse", "origin/main") === rig.git("rev-parse", "HEAD")
    const deck = await rig.terminal(["-u", "TMUX", ...watchdeck], { name: "deck", columns: 120, rows: 40 })
    assert.match(await remote("send", "project", "RUN git push origin HEAD:main"), /exit 0/)
    await deck.shows("Ship it")
    assert.match(await remote("approve", "project"), /A person answers it[^]*exit 1/)
    for (const question of ["Ship it", "2 of 2"]) {
      await deck.shows(question)
      assert.isFalse(isPushed())
      await sleep(ARMING_MS)
      await deck.press("y")
    }
    await Rig.until(isPushed, deck.screen)
    assert.match(await remote("history"), /@dev +dev:project +approved .*echo once/)

    // Somebody at that machine is attached too, and keeps their own view.
    await rig.terminal(["-u", "TMUX", "tmux", "-S", `${rig.home}/tmux.sock`, "attach", "-t", "deck"])
    await Rig.until(() => rig.tmux("list-clients") !== "")
    const retried = 'until env "$@"; do :; done'
    const attached = await rig.terminal(["sh", "-c", retried, "sh", ...watchdeck, "jump", "project"])
    await attached.shows("git push origin HEAD:main")
    assert.sameMembers(rig.tmux("list-clients", "-F", "#{session_name}").trim().split("\n"), ["deck", "work"])
  })
})
