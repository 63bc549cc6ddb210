import { createHash } from "node:crypto"

const [UPPER, LOWER, DIGITS] = ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "0123456789"]
const ALPHABETS = {
  random: UPPER + LOWER + DIGITS,
  letters: UPPER + LOWER,
  upper: UPPER + DIGITS,
  lower: LOWER + DIGITS,
  digits: DIGITS,
  hex: `${DIGITS}abcdef`,
  base32: `${UPPER}234567`,
  base64: `${UPPER}${LOWER}${DIGITS}+/`,
  url: `${UPPER}${LOWER}${DIGITS}-_`,
}

/** Replaces each `{{alphabet:length}}` with characters that depend only on the template and the seed. */
export function generate(template: string, seed = 0) {
  const parts: string[] = []
  const text = template.replace(/\{\{(\w+):(\d+)\}\}/g, (_, name, length, offset) => {
    const bytes = createHash("shake256", { outputLength: Number(length) }).update(`${seed} ${offset} ${template}`)
    parts.push(Array.from(bytes.digest(), (byte) => ALPHABETS[name][byte % ALPHABETS[name].length]).join(""))
    return parts.at(-1)
  })
  return { text, parts }
}
