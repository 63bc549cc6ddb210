/** Which computer a session runs on. */
import type { Platform } from "../base/System.ts"

export interface Computer {
  readonly host: string
  /** `debian`, `kali`, `macos`, `windows`; `linux` if the distribution does not say. */
  readonly id: string
  readonly system: string
}

export interface Evidence {
  readonly platform: Platform
  readonly hostName: string
  /** The text of os-release. */
  readonly release: string
  readonly isWsl: boolean
}

export const identify = ({ platform, hostName, release, isWsl }: Evidence): Computer => {
  const host = hostName.replace(/^([^.]*[^.\d][^.]*)\..*/, "$1")
  if (platform !== "linux") return { host, id: platform, system: platform === "macos" ? "macOS" : "Windows" }
  const fields = new Map(
    release.split("\n").map((line) => [line.slice(0, line.indexOf("=")), line.slice(line.indexOf("=") + 1)]),
  )
  const field = (key: string): string | undefined =>
    fields
      .get(key)
      ?.trim()
      .replace(/^["']|["']$/g, "") || undefined
  const name = field("NAME")?.replace(/ (GNU\/)?Linux$/, "") ?? "Linux"
  return { host, id: field("ID")?.toLowerCase() ?? "linux", system: isWsl ? `${name} (WSL)` : name }
}
