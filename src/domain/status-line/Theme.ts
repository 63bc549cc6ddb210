/** How the status line looks. Themes are JSON files; ThemeFile reads them. */
import * as Colour from "../base/Colour.ts"
import type { Style } from "../base/Line.ts"

/** From the one that a narrow terminal keeps longest to the one that it drops first. */
export const SEGMENTS = [
  "context",
  "handoff",
  "peers",
  "git",
  "folder",
  "orchestrator",
  "model",
  "profile",
  "limits",
  "cost",
  "burn",
  "todos",
  "activity",
  "machine",
  "changes",
  "duration",
  "cache",
] as const
export type Segment = (typeof SEGMENTS)[number]

/** `text` colours a segment that has no colour of its own, and `ink` the text on a block. */
export const ROLES = ["text", "muted", "frame", "ink", "good", "warn", "bad"] as const
export type Role = (typeof ROLES)[number]

export const TIERS = ["nerd", "unicode", "ascii"] as const
export type Tier = (typeof TIERS)[number]

export interface Row {
  readonly segments: ReadonlyArray<Segment>
  readonly start?: string
  readonly separator?: string
  /** Repeated before `end` until the row is as wide as the widest. */
  readonly fill?: string
  readonly end?: string
}

export interface Theme {
  readonly description: string
  readonly icons: Tier
  readonly separator: string
  readonly lines: ReadonlyArray<Row>
  /** The segments that are drawn as solid blocks of their colour. */
  readonly blocks: ReadonlyArray<Segment>
  readonly colors: Readonly<Partial<Record<Segment | Role, string>>>
  readonly gradient: ReadonlyArray<string>
  readonly bar: { readonly width: number; readonly filled: string; readonly empty: string }
}

/** The defaults for keys that a theme file leaves out. */
export const BASE: Theme = {
  description: "",
  icons: "unicode",
  separator: " · ",
  lines: [{ segments: ["folder", "git", "model", "context", "handoff", "profile", "peers"] }],
  blocks: [],
  colors: { muted: "dim", frame: "dim", ink: "black", good: "green", warn: "yellow", bad: "red" },
  gradient: ["green", "yellow", "red"],
  bar: { width: 12, filled: "━", empty: "─" },
}

type Changes = Partial<Omit<Theme, "bar">> & { readonly bar?: Partial<Theme["bar"]> }

/** Colours and the bar are merged key by key; everything else is replaced. */
export const over = (base: Theme, changes: Changes): Theme => ({
  ...base,
  ...changes,
  colors: { ...base.colors, ...changes.colors },
  bar: { ...base.bar, ...changes.bar },
})

/** Names match in any letter case. */
export const foldName = (name: string): string => name.trim().toLowerCase()

export const shows = ({ lines }: Theme, segment: Segment): boolean =>
  lines.some(({ segments }) => segments.includes(segment))

/** `default` and `dim` are the terminal's own text colour, at full and at half strength. */
const styleOf = (colour: string): Style => {
  if (colour === "default") return {}
  return colour === "dim" ? { dim: true } : { color: colour }
}

export const style = ({ colors }: Theme, of: Segment | Role): Style => styleOf(colors[of] ?? colors.text ?? "default")

/** The gradient's colour at a point from 0 to 1. Named colours cannot be mixed, so they change in steps. */
export const shade = ({ gradient }: Theme, point: number): Style => {
  const position = point * (gradient.length - 1)
  const [from, to] = [Math.floor(position), Math.ceil(position)].map((stop) => Colour.toRgb(gradient[stop] ?? ""))
  if (from === undefined || to === undefined) return styleOf(gradient[Math.round(position)] ?? "default")
  const mix = (part: 0 | 1 | 2): number => from[part] + (to[part] - from[part]) * (position % 1)
  return { color: Colour.toHex([mix(0), mix(1), mix(2)]) }
}
