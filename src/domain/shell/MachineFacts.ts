/**
 * What pure code may ask about the machine. A fact is `Unknown` until it has been measured: the caller notes the
 * question, measures it, and runs the whole evaluation again. Each question costs time, so ask as late as possible.
 */

export type Fact<A> =
  | { readonly _tag: "Known"; readonly value: A }
  /** The machine said no: the file does not exist, or the program exited with an error. */
  | { readonly _tag: "Absent"; readonly value?: undefined }
  /** It has not been measured yet, or measuring failed. */
  | { readonly _tag: "Unknown"; readonly value?: undefined }

export const unknown: Fact<never> = { _tag: "Unknown" }

export const measured = <A>(value: A | undefined): Fact<A> =>
  value === undefined ? { _tag: "Absent" } : { _tag: "Known", value }

export type Probe =
  | { readonly _tag: "file" | "script" | "list" | "entries" | "kind" | "size" | "realPath"; readonly path: string }
  | { readonly _tag: "git"; readonly folder: string; readonly args: ReadonlyArray<string> }
  | { readonly _tag: "run"; readonly program: string; readonly args: ReadonlyArray<string> }

export interface Measurement {
  readonly probe: Probe
  readonly answer: Fact<string>
}

export interface Entry {
  readonly name: string
  /** As `MachineFacts.kind` gives it. */
  readonly kind: string
}

export interface MachineFacts {
  readonly file: (path: string) => Fact<string>
  /** Like `file`, with a lower limit on the size, because the path may well name a large binary. */
  readonly script: (path: string) => Fact<string>
  /** The names in a folder. A missing folder counts as empty. */
  readonly list: (path: string) => Fact<ReadonlyArray<string>>
  /** The same, with the kind of each. */
  readonly entries: (path: string) => Fact<ReadonlyArray<Entry>>
  /** `file`, `dir`, `other` or `link`. */
  readonly kind: (path: string) => Fact<string>
  /** In bytes. */
  readonly size: (path: string) => Fact<number>
  /** With all links followed. A path that does not exist yet has one too. */
  readonly realPath: (path: string) => Fact<string>
  /** The standard output of a git command. */
  readonly git: (folder: string, ...args: ReadonlyArray<string>) => Fact<string>
  /** The standard output of a program, which must not change anything. */
  readonly run: (program: string, ...args: ReadonlyArray<string>) => Fact<string>
}

const toEntry = (text: string): Entry => ({ kind: text.split(":", 1).join(), name: text.slice(text.indexOf(":") + 1) })

/** `answer` gives the names of a `list` joined by `/`, and `entries` likewise, each as `kind:name`. */
export const make = (answer: (probe: Probe) => Fact<string>): MachineFacts => ({
  file: (path) => answer({ _tag: "file", path }),
  script: (path) => answer({ _tag: "script", path }),
  list: (path) => {
    const names = answer({ _tag: "list", path })
    return names._tag === "Known" ? measured(names.value.split("/").filter(Boolean)) : names
  },
  entries: (path) => {
    const listing = answer({ _tag: "entries", path })
    return listing._tag === "Known" ? measured(listing.value.split("/").filter(Boolean).map(toEntry)) : listing
  },
  kind: (path) => answer({ _tag: "kind", path }),
  size: (path) => {
    const bytes = answer({ _tag: "size", path })
    return bytes._tag === "Known" ? measured(Number(bytes.value)) : bytes
  },
  realPath: (path) => answer({ _tag: "realPath", path }),
  git: (folder, ...args) => answer({ _tag: "git", folder, args }),
  run: (program, ...args) => answer({ _tag: "run", program, args }),
})

/** For parsing a line without looking at the machine. */
export const none: MachineFacts = make(() => unknown)

export const describe = (probe: Probe): string => {
  if (probe._tag === "git") return `git -C ${probe.folder} ${probe.args.join(" ")}`
  return probe._tag === "run" ? [probe.program, ...probe.args].join(" ") : `${probe._tag} ${probe.path}`
}
