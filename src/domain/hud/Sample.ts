/** A made-up session, for previews and the gallery. */
import * as Time from "../text/Time.ts"
import type { Facts } from "./Facts.ts"
import * as Gauge from "./Gauge.ts"

/** `percent` of a window of 400,000 tokens is in use. */
export const facts = (percent = 58): Facts => ({
  now: 0,
  machine: { host: "atlas", id: "debian", system: "Debian" },
  folder: "~/code/shop",
  repository: { head: "feat/cart", changed: 3, ahead: 2, behind: 0, isWorktree: false, operation: undefined },
  model: "Opus 5.6",
  context: Gauge.assess(
    { ...Gauge.empty, window: 400_000, turns: [percent * 4000 - 4200, percent * 4000] },
    { window: 0, soft: 65, hard: 78 },
  ),
  costUsd: 4.17,
  durationMs: 72 * Time.MINUTE,
  changes: { added: 248, removed: 31 },
  isCacheWarm: true,
  limits: [
    { kind: "five_hour", percent: 34, resetsAt: 130 * Time.MINUTE },
    { kind: "seven_day", percent: 61, resetsAt: 76 * Time.HOUR },
  ],
  tool: "Bash",
  subagents: 2,
  todos: [true, true, true, false, false],
  profile: "balanced",
  peers: { count: 3, waiting: ["api"] },
  notices: new Map(),
  problems: [],
})
