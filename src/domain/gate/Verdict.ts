import type { Finding } from "./Finding.ts"
import * as Profile from "./Profile.ts"

export const gravest = (findings: ReadonlyArray<Finding>): Profile.Class | "allow" =>
  Profile.CLASSES.find((candidate) => findings.some((finding) => finding.class === candidate)) ?? "allow"

export const strictest = (findings: ReadonlyArray<Finding>, profile: Profile.Profile): Profile.Action =>
  Profile.ACTIONS.find((candidate) =>
    findings.some((finding) => Profile.action(profile, finding.class) === candidate),
  ) ?? "run"
