import type { On } from "claude-code"

export function carry(_on: On): void {}
