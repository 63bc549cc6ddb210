/** The alerts that wait for `notifyCommand`, and the processes that run it. Both are limited in number. */
import * as Schema from "effect/Schema"
import * as Time from "../base/Time.ts"
import { hostId } from "../claude/Identity.ts"
import * as Address from "../sessions/Address.ts"
import type { Alert } from "./Alert.ts"

export const FILE = "notify-command.json"
export const TIMEOUT_MS = Time.MINUTE
export const MOST_RUNNERS = 8
export const MOST_WAITING = 100
const REMEMBERED = 512
/** After this, a runner that has not come back counts as killed. */
const LEASE_MS = 2 * TIMEOUT_MS

export const schema = () =>
  Schema.Struct({
    /** The alerts that were taken on, so that each is taken on once. */
    keys: Schema.Array(Schema.String),
    waiting: Schema.Array(
      Schema.Struct({
        at: Time.Instant,
        kind: Schema.String,
        session: Schema.String,
        request: Schema.NullOr(Schema.String),
        title: Schema.String,
        body: Schema.String,
      }),
    ),
    /** When each runner's lease ends, by its name. */
    runners: Schema.Record(Schema.String, Schema.Number),
  })
export type AlertQueue = ReturnType<typeof schema>["Type"]
export type Waiting = AlertQueue["waiting"][number]

export const empty: AlertQueue = { keys: [], waiting: [], runners: {} }

const othersThan = (runner: string, { runners }: AlertQueue, now: number): AlertQueue["runners"] =>
  Object.fromEntries(
    Object.entries(runners).filter(([name, until]) => name !== runner && until > now && until <= now + LEASE_MS),
  )

export interface Added {
  /** The caller must start the runner. */
  readonly needsRunner: boolean
  /** The oldest alert had to make room. */
  readonly isOverfull: boolean
}

export const add = (queue: AlertQueue, alert: Alert, runner: string, now: number): readonly [Added, AlertQueue] => {
  const { key, kind, session, request = null, title, body } = alert
  if (queue.keys.includes(key)) return [{ needsRunner: false, isOverfull: false }, queue]
  const others = othersThan(runner, queue, now)
  const needsRunner = Object.keys(others).length < MOST_RUNNERS
  return [
    { needsRunner, isOverfull: queue.waiting.length >= MOST_WAITING },
    {
      keys: [...queue.keys, key].slice(-REMEMBERED),
      waiting: [...queue.waiting, { at: now, kind, session, request, title, body }].slice(-MOST_WAITING),
      runners: needsRunner ? { ...others, [runner]: now + LEASE_MS } : others,
    },
  ]
}

/** Gives the runner the oldest alert and renews its lease. If none waits, the runner is done. */
export const take = (queue: AlertQueue, runner: string, now: number): readonly [Waiting | undefined, AlertQueue] => {
  const [next, ...waiting] = queue.waiting
  const others = othersThan(runner, queue, now)
  return [next, { ...queue, waiting, runners: next === undefined ? others : { ...others, [runner]: now + LEASE_MS } }]
}

/** What the command reads. These fields are public. */
export const json = ({ at, kind, session, request, title, body }: Waiting): object => ({
  event: kind,
  session: hostId(Address.id(session)) || null,
  text: `${title}: ${body}`,
  ...(request !== null && { request: Address.id(request) }),
  title,
  body,
  machine: Address.machine(session) ?? null,
  time: Time.toIso(at),
})
