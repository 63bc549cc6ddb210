/** What the gate reports about a call. */
import type { Place } from "./InScript.ts"
import * as Profile from "./Profile.ts"

/** One objection to a tool call. Its texts are in the session's language and hold no token. */
export interface Finding {
  readonly class: Profile.Class
  /** Takes the place of the action that the profile has for the class. */
  readonly action?: "ask"
  /** The id of the rule. Users name it in their config, so it never changes. */
  readonly rule: string
  /** The sort of action, for receipts. For `outward`: `push`, `merge`, `release`, `publish` or `deploy`. */
  readonly kind: string
  /** The words that the rule fired on. */
  readonly words: ReadonlyArray<string>
  /** Where those words are written, if they come from a script, a Makefile or a task file. */
  readonly script?: Place
  readonly reason: string
  /** What to do instead. */
  readonly replacement: string
  /** `built-in`, or the file that defines the rule. */
  readonly origin: string
  /** Why the call runs unasked although it has this class. */
  readonly waiver?: Waiver
  /** The condition of the rule that the call does not meet. Only `explain` shows it. */
  readonly clause?: string
  /** Set for a routine step that is held only because this repository is not trusted. */
  readonly needsTrustIn?: string
}

export type Waiver = "loses-nothing" | "holds-no-secret" | "trusted"

export const action = ({ class: found, action: fixed, waiver }: Finding, profile: Profile.Profile): Profile.Action =>
  waiver === undefined || (waiver === "trusted" && profile === "strict")
    ? (fixed ?? Profile.action(profile, found))
    : "run"

/** What a held call would do, as measured just now. */
export interface Forecast {
  /** For the owner: the remote, the branch, the commits. */
  readonly lines: ReadonlyArray<string>
  /** Changes whenever the effect of the call changes, even if the lines stay the same. */
  readonly fingerprint: string
}

export const gravest = (findings: ReadonlyArray<Finding>): Profile.Class | "allow" =>
  Profile.CLASSES.find((candidate) => findings.some((finding) => finding.class === candidate)) ?? "allow"

export const strictest = (findings: ReadonlyArray<Finding>, profile: Profile.Profile): Profile.Action =>
  Profile.ACTIONS.find((candidate) => findings.some((finding) => action(finding, profile) === candidate)) ?? "run"
