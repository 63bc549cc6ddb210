import type { EngineInterface, On } from "claude-code"
import { app } from "./app.ts"
import { nap } from "./nap.ts"

/** Naps while the work goes on, so that the wait is not counted as the hook's time. */
async function patiently<A>($: EngineInterface, work: Promise<A>): Promise<A> {
  const done = work.then(() => false)
  // Each nap costs a little of that time, so they grow. The first are short, since a `-p` run sits out the last.
  for (let naps = 0; await Promise.race([done, nap($, Math.min(60, 1 + (naps >> 3)))]); naps++);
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
