/** One setting: its schema, its default, and how its sources rank. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as SettingSources from "./SettingSources.ts"
import type { Value } from "./SettingValue.ts"

export interface WrongValue {
  readonly place: string
  readonly key: string
  readonly value: unknown
  readonly allowed: string
}

export interface Resolved<A> {
  readonly value: A
  /** The file or variable that decided, or `default`. */
  readonly origin: string
  readonly problems: ReadonlyArray<WrongValue>
}

export interface Setting<A> {
  readonly key: string
  /** Other keys that mean the same, in lower case. */
  readonly aliases?: ReadonlyArray<string>
  readonly about: string
  readonly value: Value<A>
  readonly default: NoInfer<A>
  /** A repository can set these, so a setting that names a program or loosens a gate must have none. */
  readonly variables?: ReadonlyArray<string>
  /** Makes this a gate setting. This function merges in a value from the environment or the repository. */
  tighten?(this: void, own: A, offered: A): A
  /** Used in place of an invalid value, where the default would be less strict. */
  readonly whenWrong?: NoInfer<A>
}

interface Offer {
  readonly place: string
  readonly raw: unknown
}

/** These variables hold a `/config` row as it was at the session's start, so the row in the file takes precedence. */
const ROW_COPY = "CLAUDE_PLUGIN_OPTION_"

const isFilled = ({ raw }: Offer): boolean => raw !== undefined && raw !== null && raw !== ""

export const make = <A>(setting: Setting<A>): Setting<A> => setting

export const isGate = (setting: Setting<unknown>): boolean => setting.tighten !== undefined

/** `folded` is a key as `SettingSources.fold` gives it. */
export const answersTo = ({ key, aliases }: Setting<unknown>, folded: string): boolean =>
  (key.length === folded.length && key.toLowerCase() === folded) || (aliases?.includes(folded) ?? false)

/** The setting's value in a file, not yet decoded. */
export const rawIn = (source: SettingSources.Source, setting: Setting<unknown>): unknown =>
  SettingSources.lookUp(source, [setting.key.toLowerCase(), ...(setting.aliases ?? [])])

/** Reads one value as a person wrote it, or says what is allowed. */
export const decode = <A>({ value }: Setting<A>, raw: unknown): Result.Result<A, string> =>
  Result.mapError(Schema.decodeUnknownResult(value.schema())(value.tidy(raw)), () => value.allowed)

const read = <A>(setting: Setting<A>, offers: ReadonlyArray<Offer>): ReadonlyArray<Resolved<A | undefined>> =>
  offers.filter(isFilled).map(({ place, raw }) => {
    const { kept, rejected } = setting.value.sift?.(raw) ?? { kept: raw, rejected: [] }
    const decoded = decode(setting, kept)
    const wrong = Result.isSuccess(decoded) ? rejected : [raw]
    return {
      value: Result.getOrElse(decoded, () => setting.whenWrong),
      origin: place,
      problems: wrong.map((value) => ({ place, key: setting.key, value, allowed: setting.value.allowed })),
    }
  })

const rank = <A>(setting: Setting<A>, sources: SettingSources.Sources): Resolved<A> => {
  const { variables = [], tighten } = setting
  const offer = (source: SettingSources.Source): Offer => ({ place: source.place, raw: rawIn(source, setting) })
  const environment = variables
    .filter((name) => !(name.startsWith(ROW_COPY) && isFilled(offer(sources.rows))))
    .map((name) => ({ place: name, raw: sources.variables[name] }))
  const own = read(setting, [...(tighten ? [] : environment), offer(sources.rows), offer(sources.user)])
  const tighteners = [sources.repository, ...[sources.user, sources.repository].map(SettingSources.remainsOf)]
  const offered = tighten ? read(setting, [...environment, ...tighteners.map(offer)]) : []
  const first = own.find(({ value }) => value !== undefined)
  return offered.reduce<Resolved<A>>(
    (current, { value, origin }) => {
      const next = value === undefined || !tighten ? current.value : tighten(current.value, value)
      return next === current.value ? current : { ...current, value: next, origin }
    },
    {
      value: first?.value ?? setting.default,
      origin: first?.origin ?? "default",
      problems: [...own, ...offered].flatMap(({ problems }) => problems),
    },
  )
}

/** Most settings are set nowhere. Skipping them keeps the status line fast. */
export const isMentioned = (sources: SettingSources.Sources): ((setting: Setting<unknown>) => boolean) => {
  const written = SettingSources.written(sources)
  return (setting) =>
    written.some((key) => answersTo(setting, key)) ||
    (setting.variables?.some((name) => sources.variables[name]) ?? false)
}

export const resolve = <A>(setting: Setting<A>, sources: SettingSources.Sources): Resolved<A> =>
  isMentioned(sources)(setting) ? rank(setting, sources) : { value: setting.default, origin: "default", problems: [] }
