/** The signs of each icon tier. None is an emoji, whose width terminals disagree on. */
import type { Segment, Tier } from "./Theme.ts"

type Mark = "dirty" | "ahead" | "behind" | "reset" | "warning" | "ellipsis" | "dot" | "arrow"

const SIGNS: Readonly<Record<Segment | Mark, readonly [nerd: string, unicode: string, ascii: string]>> = {
  machine: ["\uf17c", "", ""],
  folder: ["\uf07b", "", ""],
  git: ["\ue0a0", "", ""],
  model: ["\uf2db", "", ""],
  context: ["", "", ""],
  burn: ["\uf06d", "↗", ""],
  cost: ["", "", ""],
  duration: ["\uf017", "◷", ""],
  changes: ["", "", ""],
  cache: ["\uf1c0", "", ""],
  limits: ["\uf0e4", "", ""],
  activity: ["\uf013", "▸", ">"],
  todos: ["\uf046", "✓", "todo"],
  profile: ["\uf132", "◈", ""],
  handoff: ["\uf0ec", "⇄", ""],
  orchestrator: ["\uf0e8", "≋", ""],
  peers: ["\uf0c0", "◉", ""],
  dirty: ["●", "●", "*"],
  ahead: ["↑", "↑", "^"],
  behind: ["↓", "↓", "v"],
  reset: ["↻", "↻", "in"],
  warning: ["\uf071", "▲", "!"],
  ellipsis: ["…", "…", "..."],
  dot: ["·", "·", "/"],
  arrow: ["\ue0b0", "", ""],
}

const COLUMN = { nerd: 0, unicode: 1, ascii: 2 } as const

export const sign = (tier: Tier, of: Segment | Mark): string => SIGNS[of][COLUMN[tier]]

const LOGOS: ReadonlyMap<string, string> = new Map([
  ["alpine", "\uf300"],
  ["arch", "\uf303"],
  ["debian", "\uf306"],
  ["fedora", "\uf30a"],
  ["kali", "\uf327"],
  ["macos", "\uf179"],
  ["nixos", "\uf313"],
  ["parrot", "\uf329"],
  ["ubuntu", "\uf31b"],
  ["windows", "\uf17a"],
])

export const logo = (tier: Tier, system: string): string =>
  (tier === "nerd" && LOGOS.get(system)) || sign(tier, "machine")

/** A theme's frames and separators, as far as the tier can draw them. */
export const restrict = (tier: Tier, text: string): string => {
  if (tier === "nerd") return text
  if (tier === "unicode") return text.replace(/[\ue000-\uf8ff]/g, "│")
  return text
    .replace(/[─━═╼]/g, "-")
    .replace(/[┌┐└┘├┤╭╮╰╯]/g, "+")
    .replace(/[^ -~]/gu, "|")
}
