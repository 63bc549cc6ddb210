/** A secret's place in a text, and the tests that tell a secret from a word, a name or a sample. */

export interface Secret {
  /** Named in the placeholder. */
  readonly kind: string
  readonly start: number
  readonly end: number
}

const SAMPLE_WORD = /example|placeholder|redacted|your[-_]?(api|token|key|secret)/i
const REPEATED = /(.)\1{9,999}/g

/** A value from documentation, such as `ghp_xxxxxxxxxx`. A long real token can contain a run of one character too. */
export const isSample = (value: string): boolean => {
  const rest = value.replace(REPEATED, "")
  return SAMPLE_WORD.test(value) || (rest.length < value.length && rest.length < 48)
}

/** For each letter from a to z, the letters that often follow it in English words and in identifiers. */
const FOLLOWERS = `bcdgilmnprstuvwy aeilorsuy acehikloprtu adeiorsu acdeflmnpqrstvxy aefiloru aeghilnoru aeiot
  abcdefglmnoprstvz eos ei adeilostuy abeimopu acdefgiknostuv bcdfklmnoprstuvw aehiloprtu u
  acdegikmnorstuvy acehikopstuy aehiloprstuy abcdeilmnprst aeio aehinor pt nps ae`.split(/\s+/)

/** Enough to judge by, and it limits the work on a very long value. */
const JUDGED_LENGTH = 256

const isDigit = (character: string): boolean => character <= "9"
const isLower = (character: string): boolean => character >= "a"

const isUnusualPair = (first: string, second: string): boolean =>
  isDigit(first) ||
  isDigit(second) ||
  (isLower(first) && !isLower(second)) ||
  !FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97]?.includes(second.toLowerCase())

/** The share of neighbouring characters that words rarely have. It is near 0.8 in random text, and 0.2 in identifiers. */
export const unusualShare = (value: string): number => {
  let [pairs, unusual] = [0, 0]
  for (const run of value.slice(0, JUDGED_LENGTH).split(/[^A-Za-z0-9]+/))
    for (let index = 1; index < run.length; index++) {
      const [first, second] = [run.charAt(index - 1), run.charAt(index)]
      if (isDigit(first) && isDigit(second)) continue
      pairs += 1
      if (isUnusualPair(first, second)) unusual += 1
    }
  return pairs === 0 ? 0 : unusual / pairs
}

const hasScatteredDigits = (value: string): boolean =>
  value.length >= 20 && /[a-z\d]{12}/i.test(value) && (value.match(/\d+/g)?.length ?? 0) >= 3 && /[a-z]/i.test(value)

/** Whether a value looks generated, as opposed to written by a person. */
export const isRandom = (value: string): boolean =>
  (!value.includes(".") && hasScatteredDigits(value)) ||
  (unusualShare(value) > 0.42 && !/abcdef|123456|qwerty/i.test(value))

export const isMixedCase = (value: string): boolean => /[a-z]/.test(value) && /[A-Z]/.test(value)

/** False for a variable, a template's placeholder, or a word that local setups use as a password. */
export const isPassword = (value: string): boolean =>
  !/^[$%*[(]|[{}]|pass|secret|changeme/i.test(value.replace(/^%[\da-f]{2}/i, "")) &&
  !/^([a-z_-]{1,12}|[A-Z_]+|1234?)$/.test(value)

/** For a place where only a password can stand, so that one chosen by a person counts too. */
export const isLikelyPassword = (value: string): boolean =>
  value.length >= 8 && isPassword(value) && (isRandom(value) || (/\d/.test(value) && /[a-z]/i.test(value)))
