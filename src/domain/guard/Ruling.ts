/** What happens to a call, given its findings, the profile, and whether anybody can be asked. */
import type { Finding } from "../gate/Finding.ts"
import * as Profile from "../gate/Profile.ts"

export interface Circumstances {
  readonly profile: Profile.Profile
  readonly isAttended: boolean
  readonly outwardHeadless: "allow" | "deny"
}

/** `findings` are those behind the ruling; `warnings` let the call run, with a word to the owner. */
export type Ruling = { readonly findings: ReadonlyArray<Finding>; readonly warnings: ReadonlyArray<Finding> } & (
  | { readonly _tag: "Pass" }
  | { readonly _tag: "Refuse" }
  | { readonly _tag: "Ask" }
  | { readonly _tag: "Confirm" }
  | { readonly _tag: "RunHeadless" }
  | { readonly _tag: "RefuseHeadless" }
)

export const pass: Ruling = { _tag: "Pass", findings: [], warnings: [] }

export const make = (all: ReadonlyArray<Finding>, { profile, isAttended, outwardHeadless }: Circumstances): Ruling => {
  const callingFor = (action: Profile.Action): ReadonlyArray<Finding> =>
    all.filter((finding) => Profile.action(profile, finding.class) === action)
  const [refused, confirmed, asked, warnings] = [
    callingFor("refuse"),
    callingFor("confirm"),
    callingFor("ask"),
    callingFor("warn"),
  ]
  if (refused.length > 0) return { _tag: "Refuse", findings: refused, warnings: [] }
  const findings = [...confirmed, ...asked]
  if (findings.length === 0) return { _tag: "Pass", findings, warnings }
  // The two questions name every finding, so they stand for a single question too.
  if (isAttended) return { _tag: confirmed.length > 0 ? "Confirm" : "Ask", findings, warnings }
  return {
    _tag: asked.length === 0 && outwardHeadless === "allow" ? "RunHeadless" : "RefuseHeadless",
    findings,
    warnings,
  }
}

export const asks = ({ _tag }: Ruling): boolean => _tag === "Ask" || _tag === "Confirm"

const FRESH_MS = 500

/**
 * The host's dialog can stay open for long, and meanwhile the branch of a plain push can become main. A ruling that
 * asks always stands: its questions measure afresh, and they may have taken that dialog's place.
 */
export const stillStands = (ruling: Ruling, ageMs: number): boolean => asks(ruling) || Math.abs(ageMs) <= FRESH_MS

/** For how long the unchanged call may run with no second step. That is never, if anything is to be asked, shown or recorded. */
export const clearedMs = ({ _tag, warnings }: Ruling): number =>
  _tag === "Pass" && warnings.length === 0 ? FRESH_MS : 0
