/** Figures and names, as short as a status line needs them. */

/** `950`, `4.2k`, `168k`, `1M`. */
export const tokens = (count: number): string => {
  const scaled = (unit: number, suffix: string): string =>
    `${count < 10 * unit ? Math.round((count / unit) * 10) / 10 : Math.round(count / unit)}${suffix}`
  if (count < 1000) return String(count)
  return count < 999_500 ? scaled(1000, "k") : scaled(1_000_000, "M")
}

/** `232k/400k`. A small count gets a unit too, because `100/400k` would be read as 100k of 400k. */
export const share = (count: number, window: number): string =>
  `${count < 1000 ? `${Math.max(1, Math.round(count / 100)) / 10}k` : tokens(count)}/${tokens(window)}`

export const dollars = (amount: number): string => `$${amount.toFixed(amount < 100 ? 2 : 0)}`

/** `claude-opus-4-1-20250805` reads `Opus 4.1`. Any other name stays as it is. */
export const model = (id: string): string => {
  const [, family, major, minor] = /claude-([a-z]+)-(\d{1,2})(?:-(\d{1,2}))?(?!\d)/.exec(id) ?? []
  if (family === undefined) return id
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${major}${minor ? `.${minor}` : ""}`
}
