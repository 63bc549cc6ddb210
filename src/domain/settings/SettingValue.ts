/** The kinds of value that a setting can have, each with the spellings that people use for it. */
import * as Schema from "effect/Schema"

export interface Value<A> {
  /** Built on demand: most runs find no value to decode. */
  readonly schema: () => Schema.Decoder<A>
  readonly allowed: string
  /** Converts a value as a person typed it, or from a variable, to the form that the schema expects. */
  readonly tidy: (raw: unknown) => unknown
  /** Separates a list's valid entries from the others, so that one wrong entry does not discard them all. */
  readonly sift?: (raw: unknown) => { readonly kept: unknown; readonly rejected: ReadonlyArray<unknown> }
}

const whenText =
  (change: (text: string) => unknown) =>
  (raw: unknown): unknown =>
    typeof raw === "string" ? change(raw.trim()) : raw

export const choice = <const A extends string>(
  values: ReadonlyArray<A>,
  aliases: Readonly<Record<string, NoInfer<A>>> = {},
): Value<A> => {
  let schema: Schema.Decoder<A> | undefined
  return {
    schema: () => (schema ??= Schema.Literals(values)),
    allowed: values.join(", "),
    tidy: whenText((text) =>
      Object.hasOwn(aliases, text.toLowerCase()) ? aliases[text.toLowerCase()] : text.toLowerCase(),
    ),
  }
}

export const flag: Value<boolean> = {
  schema: () => Schema.Boolean,
  allowed: "true, false",
  tidy: (raw) => {
    const word = typeof raw === "string" || typeof raw === "number" ? String(raw).trim() : ""
    if (/^(true|yes|on|1)$/i.test(word)) return true
    return /^(false|no|off|0)$/i.test(word) ? false : raw
  },
}

export const integer = (minimum: number, maximum: number): Value<number> => ({
  schema: () => Schema.Int.check(Schema.isBetween({ minimum, maximum })),
  allowed: `a whole number from ${minimum} to ${maximum}`,
  tidy: whenText((text) => (/^(\d+|\d{1,3}([,_ ]\d{3})+) ?%?$/.test(text) ? Number(text.replace(/\D/g, "")) : text)),
})

export const text = (allowed: string): Value<string> => ({
  schema: () => Schema.String,
  allowed,
  tidy: whenText((it) => it),
})

/** A lone entry counts as a list of one. */
export const list = <A>(entry: Value<A>): Value<ReadonlyArray<A>> => {
  const entries = (raw: unknown): ReadonlyArray<unknown> => (Array.isArray(raw) ? raw : [raw])
  return {
    schema: () => Schema.Array(entry.schema()),
    allowed: `a list, each entry ${entry.allowed}`,
    tidy: (raw) => entries(raw).map(entry.tidy),
    sift: (raw) => {
      const decode = Schema.decodeUnknownOption(entry.schema())
      const isGood = (one: unknown): boolean => decode(entry.tidy(one))._tag === "Some"
      return { kept: entries(raw).filter(isGood), rejected: entries(raw).filter((one) => !isGood(one)) }
    },
  }
}
