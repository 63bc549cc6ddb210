/** `/watchdeck`. A skill owns the name, for hosts without mods; answering here spares its model turn. */
import type { EngineInterface, On } from "claude-code"

async function runCli($: EngineInterface, command: "doctor" | "install"): Promise<string> {
  const { stdout } = await $.process.run(["/bin/sh", `${$.plugin.root}/hooks/cli.sh`, command], {
    cwd: await $.session.root(),
    env: { CLAUDE_CODE_SESSION_ID: await $.session.id(), NO_COLOR: "1", FORCE_COLOR: "0" },
    timeoutMs: 120_000,
  })
  return `\n${stdout}`.trimEnd()
}

export function doctor(on: On): void {
  on("command.run", { command: "watchdeck:watchdeck" }, async ($, e) => ({
    text: await runCli($, e.args.trim().toLowerCase() === "install" ? "install" : "doctor"),
    isTextDisplayOnly: true,
  }))
}
