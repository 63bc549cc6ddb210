/** Finds tokens in text and puts a placeholder in their place. */
import * as Predicate from "effect/Predicate"
import type { Language } from "../base/Phrase.ts"
import * as KubernetesSecrets from "./KubernetesSecrets.ts"
import * as NamedSecrets from "./NamedSecrets.ts"
import * as Placeholder from "./Placeholder.ts"
import * as PrefixedTokens from "./PrefixedTokens.ts"
import * as PrivateKey from "./PrivateKey.ts"
import { isLikelyPassword, type Secret } from "./Secret.ts"

/** No format matches a shorter text. */
const SHORTEST = 9

/** Where two findings start in the same place, the earlier finder names the secret. */
const FINDERS = [PrivateKey.find, PrefixedTokens.find, NamedSecrets.find, KubernetesSecrets.find]

/** The secrets in a text, in order and without overlap. */
export const find = (text: string): ReadonlyArray<Secret> => {
  if (text.length < SHORTEST) return []
  const merged: Array<Secret> = []
  const candidates = FINDERS.flatMap((finder) => finder(text))
  for (const secret of candidates.toSorted((one, other) => one.start - other.start)) {
    const last = merged.at(-1)
    if (last === undefined || secret.start >= last.end) merged.push(secret)
    else if (secret.end > last.end) merged[merged.length - 1] = { ...last, end: secret.end }
  }
  return merged
}

export interface Redacted<A> {
  readonly value: A
  readonly removed: ReadonlyArray<Placeholder.Removed>
}

const redactWith = (
  text: string,
  format: (removed: Placeholder.Removed, secret: string) => string,
  secrets = find(text),
): Redacted<string> => {
  const removed: Array<Placeholder.Removed> = []
  let value = ""
  let position = 0
  for (const { kind, start, end } of secrets) {
    const one = { kind, digest: Placeholder.digest(text.slice(start, end)) }
    removed.push(one)
    value += text.slice(position, start) + format(one, text.slice(start, end))
    position = end
  }
  return { value: value + text.slice(position), removed }
}

export const redact = (text: string, language: Language): Redacted<string> =>
  redactWith(text, (removed) => Placeholder.format(removed, language))

export const mask = (text: string, language: Language): string => redact(text, language).value

/** For a text whose lines are numbered: a secret of several lines leaves its line breaks behind its placeholder. */
export const maskKeepingLines = (text: string, language: Language): string =>
  redactWith(text, (removed, secret) => Placeholder.format(removed, language) + secret.replace(/[^\n]/g, "")).value

/** Pictures and PDFs are not masked, because a chance match in their bytes would ruin them. */
const isEncodedFile = (holder: Readonly<Record<string, unknown>>, key: string): boolean =>
  typeof holder[key] === "string" &&
  (key === "base64" ||
    (key === "data" && (holder.type === "base64" || holder.type === "image" || holder.type === "audio")))

/** Deeper nesting would overflow the stack, here or where the result is printed. */
const MAX_DEPTH = 200

/** All keys and primitive values, in their order. */
const flatten = (json: unknown): ReadonlyArray<unknown> => {
  const leaves: Array<unknown> = []
  for (const rest = [json]; rest.length > 0;) {
    const value = rest.pop()
    if (!Predicate.isObjectOrArray(value)) leaves.push(value)
    else for (const inner of (Array.isArray(value) ? value : Object.entries(value)).toReversed()) rest.push(inner)
  }
  return leaves
}

/** Changes every string and key in a JSON value. Anything that is nested too deeply becomes one flat list. */
export const mapStrings = (
  json: unknown,
  change: (text: string, key?: string) => string,
  depth = 0,
  holder?: string,
): unknown => {
  if (!Predicate.isObjectOrArray(json)) return typeof json === "string" ? change(json, holder) : json
  const descend = (inner: unknown, key = holder): unknown => mapStrings(inner, change, depth + 1, key)
  if (depth === MAX_DEPTH) return flatten(json).map((leaf) => descend(leaf))
  if (!Predicate.isObject(json)) return json.map((item) => descend(item))
  return Object.fromEntries(
    Object.entries(json).map(([key, inner]) => [change(key), isEncodedFile(json, key) ? inner : descend(inner, key)]),
  )
}

const redactStrings = (
  json: unknown,
  language: Language,
  findIn: (text: string, key?: string) => ReadonlyArray<Secret>,
): Redacted<unknown> => {
  const removed: Array<ReadonlyArray<Placeholder.Removed>> = []
  const value = mapStrings(json, (text, key) => {
    const redacted = redactWith(text, (one) => Placeholder.format(one, language), findIn(text, key))
    removed.push(redacted.removed)
    return redacted.value
  })
  return { value, removed: removed.flat() }
}

export const redactJson = (json: unknown, language: Language): Redacted<unknown> => redactStrings(json, language, find)

export const maskJson = (json: unknown, language: Language): unknown => redactJson(json, language).value

const MAX_CREDENTIAL_LENGTH = 4096

/** The secrets in an argument's value. Some are known only by the argument's name, such as `password` or `api_key`. */
const findInArgument = (text: string, name = ""): ReadonlyArray<Secret> => {
  const own = find(text)
  if (own.length > 0 || name === "" || text.length > MAX_CREDENTIAL_LENGTH) return own
  if (/pass(word|wd|phrase)$/i.test(name) && isLikelyPassword(text))
    return [{ kind: "password", start: 0, end: text.length }]
  const lead = `"${name}": "`
  return find(`${lead}${text}"`)
    .filter(({ start }) => start >= lead.length)
    .map(({ kind, start, end }) => ({ kind, start: start - lead.length, end: end - lead.length }))
}

/** Like `redactJson`, for the input of a tool. */
export const redactArguments = (json: unknown, language: Language): Redacted<unknown> =>
  redactStrings(json, language, findInArgument)

/** Splits a stream's input into the part that can be masked now and an unfinished line or private key, which must wait. */
export const feed = (held: string, chunk: string): readonly [ready: string, waiting: string] => {
  const text = held + chunk
  const end = chunk.includes("\n") ? text.lastIndexOf("\n", PrivateKey.openAt(text)) + 1 : 0
  return end === 0 ? ["", text] : [text.slice(0, end), text.slice(end)]
}

/** Masks a text in which each character stands for one byte. The placeholders are written as UTF-8. */
export const redactBytes = (bytes: string, language: Language): Redacted<string> =>
  redactWith(bytes, (removed) =>
    String.fromCharCode(...new TextEncoder().encode(Placeholder.format(removed, language))),
  )

export const maskBytes = (bytes: string, language: Language): string => redactBytes(bytes, language).value
