/** The notices in which Session Orchestrator's state reaches the status line and the band. */

/** One for each size of the segment. */
export const SEGMENT = { full: "orchestrator", short: "orchestrator-brief", least: "orchestrator-wave" } as const
export const WARNING = "orchestrator-warning"
