/**
 * What pure code may ask about the machine. An answer is `undefined` when it cannot be had, and also while it has not
 * been measured: the question is noted then, the caller measures it, and the whole evaluation runs again. So ask as
 * late as possible, and build richer facts as plain functions over these.
 */

export type Probe =
  | { readonly _tag: "file" | "list" | "kind" | "realPath"; readonly path: string }
  | { readonly _tag: "git"; readonly folder: string; readonly args: ReadonlyArray<string> }
  | { readonly _tag: "run"; readonly program: string; readonly args: ReadonlyArray<string> }

export interface Measurement {
  readonly probe: Probe
  readonly answer: string | undefined
}

export interface MachineFacts {
  readonly file: (path: string) => string | undefined
  /** The names in a folder; none if it does not exist. */
  readonly list: (path: string) => ReadonlyArray<string> | undefined
  /** `file`, `dir`, `other`, `link` or `missing`. */
  readonly kind: (path: string) => string | undefined
  readonly realPath: (path: string) => string | undefined
  /** The output of a git command that succeeded. */
  readonly git: (folder: string, ...args: ReadonlyArray<string>) => string | undefined
  /** The output of a program that succeeded. It must only read. */
  readonly run: (program: string, ...args: ReadonlyArray<string>) => string | undefined
}

/** `list` is answered with the names joined by `/`. */
export const make = (answer: (probe: Probe) => string | undefined): MachineFacts => ({
  file: (path) => answer({ _tag: "file", path }),
  list: (path) => answer({ _tag: "list", path })?.split("/").filter(Boolean),
  kind: (path) => answer({ _tag: "kind", path }),
  realPath: (path) => answer({ _tag: "realPath", path }),
  git: (folder, ...args) => answer({ _tag: "git", folder, args }),
  run: (program, ...args) => answer({ _tag: "run", program, args }),
})

/** For a reading with no machine behind it. */
export const none: MachineFacts = make(() => undefined)

export const describe = (probe: Probe): string => {
  if (probe._tag === "git") return `git -C ${probe.folder} ${probe.args.join(" ")}`
  return probe._tag === "run" ? [probe.program, ...probe.args].join(" ") : `${probe._tag} ${probe.path}`
}
