/** Which computer a session runs on. */
import type { Platform } from "../base/System.ts"

export interface Computer {
  readonly host: string
  /** `debian`, `kali`, `macos`, `windows`; `linux` if the distribution does not say. */
  readonly id: string
  readonly system: string
}

export interface Facts {
  readonly platform: Platform
  readonly hostName: string
  /** The text of os-release. */
  readonly release: string
  readonly isWsl: boolean
}

export const identify = ({ platform, hostName, release, isWsl }: Facts): Computer => {
  const host = hostName.replace(/^([^.]*[^.\d][^.]*)\..*/, "$1")
  if (platform !== "linux") return { host, id: platform, system: platform === "macos" ? "macOS" : "Windows" }
  const field = (key: string): string | undefined =>
    new RegExp(`^${key}=(.*)`, "m")
      .exec(release)?.[1]
      ?.trim()
      .replace(/^["']|["']$/g, "") || undefined
  const name = field("NAME")?.replace(/ (GNU\/)?Linux$/, "") ?? "Linux"
  return { host, id: field("ID")?.toLowerCase() ?? "linux", system: isWsl ? `${name} (WSL)` : name }
}
