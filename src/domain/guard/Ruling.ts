/** What happens to a call, given its findings, the profile, and whether anybody can be asked. */
import { action as actionFor, type Finding } from "../gate/Finding.ts"
import * as Exposure from "../gate/loss/Exposure.ts"
import * as Profile from "../gate/Profile.ts"

export interface Circumstances {
  readonly profile: Profile.Profile
  readonly isAttended: boolean
  readonly outwardHeadless: "allow" | "deny"
}

export interface Ruling {
  readonly _tag: "Pass" | "Refuse" | "Ask" | "Confirm" | "RunTrusted" | "RunHeadless" | "RefuseHeadless"
  /** The findings that led to this ruling. */
  readonly findings: ReadonlyArray<Finding>
  /** Findings that are shown to the owner but do not stop the call. */
  readonly warnings: ReadonlyArray<Finding>
  /** What is to be saved before the call runs. */
  readonly exposure: Exposure.Exposure
}

export const pass: Ruling = { _tag: "Pass", findings: [], warnings: [], exposure: Exposure.none }

export const make = (
  all: ReadonlyArray<Finding>,
  { profile, isAttended, outwardHeadless }: Circumstances,
  exposure: Exposure.Exposure = Exposure.none,
): Ruling => {
  const callingFor = (action: Profile.Action): ReadonlyArray<Finding> =>
    all.filter((finding) => actionFor(finding, profile) === action)
  const refused = callingFor("refuse")
  if (refused.length > 0) return { _tag: "Refuse", findings: refused, warnings: [], exposure }
  const [confirmed, asked, warnings] = [callingFor("confirm"), callingFor("ask"), callingFor("warn")]
  const held = [...confirmed, ...asked]
  // A trusted push leaves a receipt. If the call is held for something else, it shares that outcome.
  const trusted = callingFor("run").filter((finding) => finding.class === "outward" && finding.waiver === "trusted")
  const findings = [...held, ...trusted]
  if (held.length === 0) return { _tag: trusted.length > 0 ? "RunTrusted" : "Pass", findings, warnings, exposure }
  // The two questions name every finding, so no third question is needed.
  if (isAttended) return { _tag: confirmed.length > 0 ? "Confirm" : "Ask", findings, warnings, exposure }
  const mayRun = asked.length === 0 && outwardHeadless === "allow"
  if (mayRun) return { _tag: "RunHeadless", findings, warnings, exposure }
  return { _tag: "RefuseHeadless", findings: held, warnings, exposure }
}

export const asks = ({ _tag }: Ruling): boolean => _tag === "Ask" || _tag === "Confirm"

const FRESH_MS = 500

/**
 * A ruling expires, because the branch of a plain push can become main while the host's dialog is open. A ruling that
 * asks stays valid: its questions measure the facts again, and they may have replaced that dialog.
 */
export const isStillValid = (ruling: Ruling, ageMs: number): boolean => asks(ruling) || Math.abs(ageMs) <= FRESH_MS

/** How long the unchanged call may skip the `Hold` step. Zero if anything must be asked, shown, saved or recorded. */
export const clearedMs = ({ _tag, warnings, exposure }: Ruling): number =>
  _tag === "Pass" && warnings.length === 0 && exposure.reach === "nothing" ? FRESH_MS : 0

/** The repository whose trust would let the whole call run unasked. */
export const repositoryToTrust = ({ findings }: Ruling, profile: Profile.Profile): string | undefined => {
  const needed = new Set(findings.filter(({ waiver }) => waiver === undefined).map((finding) => finding.needsTrustIn))
  return profile !== "strict" && needed.size === 1 ? [...needed][0] : undefined
}
