/** The notices in which Session Orchestrator's state reaches the status line and the band. */

export const LINE = "orchestrator"
export const BRIEF = "orchestrator-brief"
export const WARNING = "orchestrator-warning"
