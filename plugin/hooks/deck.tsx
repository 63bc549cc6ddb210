import type { On } from "claude-code"

export function deck(_on: On): void {}
