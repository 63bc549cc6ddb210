/** Problems with an installation, each with its remedy. `install` and `doctor` both report them. */
import { type Phrase } from "../base/Phrase.ts"

export type Words = Phrase<readonly [summary: string, remedy?: string]>

export const words = (en: Words["en"], de: Words["en"]): Words => ({ en, de })

export const foreignLauncher = (path: string, own: string): Words =>
  words(
    [
      `${path} is another program and was left alone.`,
      `Start watchdeck as ${own}, or move that file away and install again.`,
    ],
    [
      `${path} ist ein anderes Programm und blieb unberührt.`,
      `Starte watchdeck als ${own}, oder verschiebe die Datei und installiere neu.`,
    ],
  )

export const ignoredSettings = (path: string): Words =>
  words(
    [
      `Claude Code ignores all of ${path}, so nothing in it guards a session.`,
      "Make it plain JSON, without comments or trailing commas.",
    ],
    [
      `Claude Code übergeht ${path} ganz, nichts darin schützt eine Sitzung.`,
      "Mach reines JSON daraus, ohne Kommentare und Schlusskommas.",
    ],
  )

export const noClaude = words(
  ["There is no claude on the PATH.", "Install Claude Code, then run: watchdeck install"],
  ["Im PATH gibt es kein claude.", "Installiere Claude Code, dann: watchdeck install"],
)

const EXTEND_PATH = 'export PATH="$HOME/.local/bin:$PATH"'

export const offPath = (folder: string): Words =>
  words(
    [`${folder} is not on your PATH.`, `Add this to your shell's profile: ${EXTEND_PATH}`],
    [`${folder} steht nicht im PATH.`, `Ergänze das Profil deiner Shell um: ${EXTEND_PATH}`],
  )

export const shadowed = (first: string, folder: string): Words =>
  words(
    [`${first} comes first on your PATH and shadows the launcher.`, `Remove it, or put ${folder} before it.`],
    [`${first} steht im PATH vorn und verdeckt den Starter.`, `Entferne es oder stelle ${folder} davor.`],
  )
