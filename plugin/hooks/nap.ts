import type { EngineInterface } from "claude-code"

/** A hook's own time is limited, and a timer spends it. Waiting for a process does not. False if that failed. */
export function nap($: EngineInterface, seconds: number): Promise<boolean> {
  return $.process.run(["sleep", String(seconds)], { timeoutMs: 2000 * seconds + 5000 }).then(
    ({ exitCode }) => exitCode === 0,
    () => false,
  )
}
