/** The one thing that a session's row says about it, besides its task. */
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Time from "../../base/Time.ts"
import type { Row } from "../../sessions/SessionList.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import { type Model, queuedFor } from "../Model.ts"
import * as Style from "./Style.ts"

export interface News {
  readonly line: Line.Line
  /** It is shown in place of the task where only one of them fits. */
  readonly isUrgent: boolean
}

const urgent = (text: string, style: Line.Style): News => ({ line: [Line.span(text, style)], isUrgent: true })

/** A reply's question or result is usually its last sentence. */
const ending = (reply: string): string => {
  const last = reply.split("\n").findLast((line) => /[\p{L}\p{N}]/u.test(line)) ?? ""
  const sentences = Label.of(last.replace(/^\s*(?:[-*>]|#+) |\*\*|`/g, "")).split(/(?<=[.!?]) +(?=[\p{Lu}\p{N}])/u)
  return sentences.slice((sentences.at(-1)?.length ?? 0) < 16 ? -2 : -1).join(" ")
}

/** What is wrong with a session, or about to happen to it. */
export const trouble = ({ states, undelivered, now }: Model, row: Row): News | undefined => {
  const { staleSince, status, failure, handoffAt, refusal } = row
  if (staleSince !== undefined)
    return urgent(`no news from its machine for ${Time.span(now - staleSince)}`, Style.TONES.warning)
  if (status === "lost")
    return { ...urgent(`lost ${Time.span(now - row.since)} ago: Enter reopens it`, Style.TONES.bad), isUrgent: false }
  if (states.get(row.id)?.isPaneGone) return urgent("pane is gone: x removes this", Style.TONES.bad)
  if (row.pending.length > 0) return undefined
  const unsent = undelivered.get(row.id)
  if (unsent && unsent.task === row.task) return urgent(`not sent: ${unsent.why}`, Style.TONES.bad)
  if (status === "error") return urgent(Label.of(failure ?? "the turn failed"), Style.TONES.bad)
  if (handoffAt !== undefined)
    return urgent(handoffAt > now ? `hands off in ${Time.left(handoffAt, now)}` : "handing off", Style.TONES.warning)
  return refusal && urgent(`${refusal.why}: ${Label.of(refusal.call)}`, Style.TONES.warning)
}

const ordinary = ({ cards }: Model, row: Row): News => {
  const card = cards.find(({ request }) => request === row.pending[0])
  if (card !== undefined) {
    const style = { ...Style.styleOf(Label.stateOf(row)), bold: false }
    return { line: [Line.span(Card.name(card), style), Line.span(` ${card.summary}`)], isUrgent: false }
  }
  if (row.driver === "unguarded") return urgent("unguarded", Style.TONES.bad)
  if (row.status === "idle") {
    const style = row.isUnread ? { color: "blue" } : Style.FAINT
    return { line: [Line.span(ending(row.lastReply ?? ""), style)], isUrgent: false }
  }
  const { tool, toolCount, subagents } = row
  const counts = [
    toolCount && Text.count(toolCount, "call"),
    subagents.length && Text.count(subagents.length, "subagent"),
  ]
  return { line: [Style.faint([Label.of(tool), ...counts].filter(Boolean).join(" · "))], isUrgent: false }
}

export const of = (model: Model, row: Row): News => {
  const news = trouble(model, row) ?? ordinary(model, row)
  const { length } = queuedFor(model, row.id)
  if (length === 0) return news
  return {
    line: Style.joined([[Line.span(`${length} queued`, Style.ACCENT)], news.line.filter(({ text }) => text)]),
    isUrgent: true,
  }
}
