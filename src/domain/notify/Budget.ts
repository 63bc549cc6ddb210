/** The warning that all sessions together have passed `dailyBudgetUsd`. */
import { phrase } from "../base/Phrase.ts"
import * as Time from "../base/Time.ts"
import type { SessionList } from "../sessions/SessionList.ts"
import type { Alert } from "./Alert.ts"

export const NOTICE = "budget"

const dollars = (usd: number): string => `$${usd.toFixed(usd < 0.01 ? 4 : 2)}`

export const warning = phrase(
  (budgetUsd: number) => `Your sessions have passed today's budget of ${dollars(budgetUsd)}.`,
  (budgetUsd) => `Deine Sitzungen haben das heutige Budget von ${dollars(budgetUsd)} überschritten.`,
)

/** `session` is the one whose cost passed the budget. */
export const alert = (budgetUsd: number, costUsd: number, now: number, session = ""): Alert => ({
  key: `budget ${Time.midnight(now)}`,
  kind: "budget",
  session,
  request: undefined,
  title: "The daily budget is passed",
  body: `Your sessions have cost ${dollars(costUsd)} today, and the budget is ${dollars(budgetUsd)}.`,
})

/** For a deck. A budget that was passed before the deck opened causes no alert. */
export const passedBetween = (
  { costTodayUsd: before = Infinity }: SessionList,
  { costTodayUsd: after = 0 }: SessionList,
  budgetUsd: number | undefined,
  now: number,
): ReadonlyArray<Alert> =>
  budgetUsd !== undefined && before <= budgetUsd && budgetUsd < after ? [alert(budgetUsd, after, now)] : []
