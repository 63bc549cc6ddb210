import type { On } from "claude-code"

export function guard(_on: On): void {}
