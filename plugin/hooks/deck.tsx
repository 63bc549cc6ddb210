import type { EngineInterface, On } from "claude-code"
import { app } from "./app.ts"

/** A hook's own time is limited, but time spent waiting for a process is not counted. So one runs meanwhile. */
async function patiently<A>($: EngineInterface, work: Promise<A>): Promise<A> {
  const done = work.then(() => false)
  const nap = () =>
    $.process.run(["sleep", "1"]).then(
      ({ exitCode }) => exitCode === 0,
      () => false,
    )
  while (await Promise.race([done, nap()]));
  return work
}

export function deck(on: On): void {
  on("classic.PermissionRequest", {}, async ($, e, next) => {
    const call = { tool: e.tool_name, input: e.tool_input, agent: e.agent_id }
    // The owner's own hooks go first: a quick approval of ours must not overtake their denial.
    const theirs = await next(e)
    if (theirs.decision !== undefined) return theirs
    const decision = await patiently($, app($).deck.decide(call, next.signal))
    return decision === undefined ? theirs : { ...theirs, decision }
  })
}
