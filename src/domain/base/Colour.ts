/** Colours, and their nearest neighbours on terminals that have fewer. */
import type { Variables } from "./System.ts"

export type Depth = "none" | "16" | "256" | "truecolor"
export type Rgb = readonly [red: number, green: number, blue: number]

/** In the order of the terminal's palette. */
export const NAMES = [
  ...["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"],
  ...["gray", "brightRed", "brightGreen", "brightYellow", "brightBlue", "brightMagenta", "brightCyan", "brightWhite"],
]

const FORCED: Readonly<Record<string, Depth>> = { "0": "none", false: "none", "1": "16", "2": "256", "3": "truecolor" }

/** `isShown` says whether the output ends up on a terminal. */
export const depth = (variables: Variables, isShown: boolean): Depth => {
  const { FORCE_COLOR, NO_COLOR, COLORTERM = "", TERM = "", WT_SESSION } = variables
  const offered =
    /^(truecolor|24bit)$/i.test(COLORTERM) || /direct|kitty|ghostty/.test(TERM) || WT_SESSION !== undefined
  const basic = TERM.includes("256") ? "256" : "16"
  const detected = offered ? "truecolor" : basic
  if (FORCE_COLOR !== undefined) return FORCED[FORCE_COLOR] ?? detected
  return NO_COLOR || TERM === "dumb" || !isShown ? "none" : detected
}

export const toRgb = (colour: string): Rgb | undefined => {
  if (!/^#[0-9a-f]{6}$/i.test(colour)) return undefined
  const value = Number.parseInt(colour.slice(1), 16)
  return [value >> 16, (value >> 8) & 255, value & 255]
}

export const toHex = (rgb: Rgb): string =>
  `#${rgb.map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}`

export const nearestOf256 = ([red, green, blue]: Rgb): number => {
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 16)
    return 232 + Math.max(0, Math.min(23, Math.round(((red + green + blue) / 3 - 8) / 10)))
  const step = (part: number): number => (part < 48 ? 0 : Math.max(1, Math.floor((part - 35) / 40)))
  return 16 + 36 * step(red) + 6 * step(green) + step(blue)
}

/** Black, gray and white by brightness. Anything brighter is bright white. */
const GRAYS = [
  { below: 64, index: 0 },
  { below: 176, index: 8 },
  { below: 232, index: 7 },
]

/** Matches by hue, because the nearest colour to every pastel would be white. */
export const nearestOf16 = ([red, green, blue]: Rgb): number => {
  const high = Math.max(red, green, blue)
  const low = Math.min(red, green, blue)
  if (high - low < 48) return GRAYS.find(({ below }) => high < below)?.index ?? 15
  const on = (part: number): number => (part > (high + low) / 2 ? 1 : 0)
  return on(red) + 2 * on(green) + 4 * on(blue) + (high > 224 ? 8 : 0)
}
