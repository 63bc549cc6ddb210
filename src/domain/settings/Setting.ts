/** One setting: its schema, its default, and how its sources rank. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Sources from "./Sources.ts"
import type { Value } from "./Value.ts"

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

export interface Definition<A> {
  readonly key: string
  /** Other keys that mean the same. */
  readonly aliases?: ReadonlyArray<string>
  readonly about: string
  readonly value: Value<A>
  readonly default: NoInfer<A>
  /** A repository can set these, so a setting that names a program or loosens a gate must have none. */
  readonly variables?: ReadonlyArray<string>
  /** Makes this a gate setting: the environment and the repository are heard only through this function. */
  readonly tighten?: (own: A, offered: A) => A
  /** Stands in for a wrong value, where the default would be the looser reading. */
  readonly whenWrong?: NoInfer<A>
}

export interface Setting<A> extends Omit<Definition<A>, "tighten"> {
  readonly isGate: boolean
  /** Every spelling of the key, folded. */
  readonly keys: ReadonlyArray<string>
  readonly resolve: (sources: Sources.Sources) => Resolved<A>
  /** Reads one value as a person wrote it, or says what is allowed. */
  readonly decode: (raw: unknown) => Result.Result<A, string>
}

interface Offer {
  readonly place: string
  readonly raw: unknown
}

/** The host hands hooks a row as it was when the session began, so the row itself is the better witness. */
const ROW_COPY = "CLAUDE_PLUGIN_OPTION_"

const isFilled = ({ raw }: Offer): boolean => raw !== undefined && raw !== null && raw !== ""

export const make = <A>({ tighten, ...definition }: Definition<A>): Setting<A> => {
  const { key, aliases = [], variables = [], value: kind, whenWrong } = definition
  const keys = [key, ...aliases].map(Sources.fold)

  const decode = (raw: unknown): Result.Result<A, string> =>
    Result.mapError(Schema.decodeUnknownResult(kind.schema())(kind.tidy(raw)), () => kind.allowed)

  const read = (offers: ReadonlyArray<Offer>): ReadonlyArray<Resolved<A | undefined>> =>
    offers.filter(isFilled).map(({ place, raw }) => {
      const { kept, rejected } = kind.sift?.(raw) ?? { kept: raw, rejected: [] }
      const decoded = decode(kept)
      const wrong = Result.isSuccess(decoded) ? rejected : [raw]
      return {
        value: Result.getOrElse(decoded, () => whenWrong),
        origin: place,
        problems: wrong.map((value) => ({ place, key, value, allowed: kind.allowed })),
      }
    })

  const weigh = (sources: Sources.Sources): Resolved<A> => {
    const offer = (source: Sources.Source): Offer => ({ place: source.place, raw: Sources.lookUp(source, keys) })
    const environment = variables
      .filter((name) => !(name.startsWith(ROW_COPY) && isFilled(offer(sources.rows))))
      .map((name) => ({ place: name, raw: sources.variables[name] }))
    const own = read([...(tighten ? [] : environment), offer(sources.rows), offer(sources.user)])
    const tighteners = [sources.repository, ...[sources.user, sources.repository].map(Sources.remainsOf)]
    const offered = tighten ? read([...environment, ...tighteners.map(offer)]) : []
    const first = own.find(({ value }) => value !== undefined)
    return offered.reduce<Resolved<A>>(
      (current, { value, origin }) => {
        const next = value === undefined || !tighten ? current.value : tighten(current.value, value)
        return next === current.value ? current : { ...current, value: next, origin }
      },
      {
        value: first?.value ?? definition.default,
        origin: first?.origin ?? "default",
        problems: [...own, ...offered].flatMap(({ problems }) => problems),
      },
    )
  }

  // Most settings are never set, and each status line resolves them all to look for wrong values.
  const resolve = (sources: Sources.Sources): Resolved<A> =>
    Sources.mention(sources, keys) || variables.some((name) => sources.variables[name])
      ? weigh(sources)
      : { value: definition.default, origin: "default", problems: [] }

  return { ...definition, isGate: tighten !== undefined, keys, resolve, decode }
}
