/** Warns in every session's band, and by `notifyCommand`, once the day's cost has passed `dailyBudgetUsd`. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Budget from "../../domain/notify/Budget.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import type { Day } from "../../domain/sessions/Cost.ts"
import type { Core } from "../../services/Core.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as Notices from "../sessions/Notices.ts"
import * as NotifyCommand from "./NotifyCommand.ts"

/** The notice lasts until midnight, and so also records that the day's alert was sent. */
export const check = Effect.fnUntraced(function* ({
  costUsd,
  until,
}: Day): Effect.fn.Return<void, never, Core | Session.Session> {
  const budgetUsd = (yield* Settings.get(NotifySettings.dailyBudgetUsd)) ?? Infinity
  const shown = (yield* Notices.current).get(Budget.NOTICE)
  if (costUsd <= budgetUsd) return shown && (yield* Notices.broadcast(Budget.NOTICE, undefined))
  const text = (yield* Settings.say(Budget.warning))(budgetUsd)
  if (shown?.text !== text) yield* Notices.broadcast(Budget.NOTICE, { slot: "warning", text, until })
  if (shown !== undefined) return
  const [{ id }, now] = [yield* Session.identity, yield* Clock.currentTimeMillis]
  yield* NotifyCommand.announce(Budget.alert(budgetUsd, costUsd, now, id))
})
