import type { On } from "claude-code"

export function hud(_on: On): void {}
