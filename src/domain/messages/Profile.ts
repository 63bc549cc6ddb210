import type { Profile } from "../gate/Profile.ts"
import { phrase } from "./Phrase.ts"

export const name = phrase<Readonly<Record<Profile, string>>>(
  { relaxed: "relaxed", balanced: "balanced", strict: "strict" },
  { relaxed: "locker", balanced: "ausgewogen", strict: "streng" },
)
