/** The two slash commands, as the user types them. */
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"

export interface Typed {
  readonly name: "handoff" | "bypass-handoff"
  readonly args: string
}

export const parse = (prompt: string): Typed | undefined => {
  const [, bypass, args] = /^\/(?:watchdeck:)?(bypass-)?handoff(?:\s|$)([^]*)/.exec(prompt.trim()) ?? []
  return args === undefined ? undefined : { name: bypass ? "bypass-handoff" : "handoff", args: args.trim() }
}

const LONGEST_BYPASS_MS = 7 * Time.DAY

export type Bypass =
  | { readonly _tag: "For"; readonly ms: number; readonly reason: string }
  | { readonly _tag: "Off" }
  | { readonly _tag: "Show" }
  | { readonly _tag: "Wrong" }

const UNITS: ReadonlyArray<readonly [RegExp, number]> = [
  [/^(s|secs?|seconds?|sek|sekunden?)$/i, Time.SECOND],
  [/^(m|mins?|minute[sn]?)$/i, Time.MINUTE],
  [/^(h|hrs?|hours?|std|stunden?)$/i, Time.HOUR],
  [/^(d|days?|tage?)$/i, Time.DAY],
]

/** Reads `2h`, `1h30m`, `1.5 hours` and the like, and takes the rest as the reason. A bare number is ambiguous. */
export const bypass = (args: string): Bypass => {
  if (args === "") return { _tag: "Show" }
  if (/^(off|aus)(\s|$)/i.test(args)) return { _tag: "Off" }
  let [ms, end] = [0, 0]
  for (const [whole, amount = "", word = ""] of args.matchAll(/\s*(\d{1,9}(?:[.,]\d{1,2})?) ?([a-z]+)/giy)) {
    const unit = UNITS.find(([name]) => name.test(word))?.[1]
    if (unit === undefined) break
    ms += Number(amount.replace(",", ".")) * unit
    end += whole.length
  }
  const rest = args.slice(end)
  return ms >= Time.SECOND && ms <= LONGEST_BYPASS_MS && !/^\d/.test(rest)
    ? { _tag: "For", ms: Math.round(ms), reason: Text.plain(rest.replace(/^[\s,:]+/, "")) }
    : { _tag: "Wrong" }
}
