/** What each profile does about each class of finding. */

export const ALL = ["relaxed", "balanced", "strict"] as const
export type Profile = (typeof ALL)[number]

export const BY_GERMAN_NAME: Readonly<Record<string, Profile>> = {
  locker: "relaxed",
  ausgewogen: "balanced",
  streng: "strict",
}

export const stricter = (one: Profile, other: Profile): Profile => (ALL.indexOf(other) > ALL.indexOf(one) ? other : one)

/** The most serious comes first. */
export const CLASSES = ["secret", "tamper", "trap", "outward", "destructive", "collision"] as const
export type Class = (typeof CLASSES)[number]

/** The strictest comes first. `confirm` asks twice, `ask` asks once, and `run` leaves the call to Claude Code's own check. */
export const ACTIONS = ["refuse", "confirm", "ask", "warn", "run"] as const
export type Action = (typeof ACTIONS)[number]

const TABLE: Readonly<Record<Class, Readonly<Record<Profile, Action>>>> = {
  secret: { relaxed: "refuse", balanced: "refuse", strict: "refuse" },
  tamper: { relaxed: "ask", balanced: "ask", strict: "refuse" },
  trap: { relaxed: "warn", balanced: "refuse", strict: "refuse" },
  outward: { relaxed: "confirm", balanced: "confirm", strict: "confirm" },
  destructive: { relaxed: "warn", balanced: "ask", strict: "refuse" },
  collision: { relaxed: "warn", balanced: "ask", strict: "refuse" },
}

export const action = (profile: Profile, found: Class): Action => TABLE[found][profile]
