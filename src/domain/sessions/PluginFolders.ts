/** The plugins that a session has loaded with `--plugin-dir`. Claude Code does not load them again when it resumes. */
import * as Schema from "effect/Schema"
import * as Path from "../base/Path.ts"
import * as SessionDocument from "./SessionDocument.ts"

const OPTION = "--plugin-dir"

export const document = (): SessionDocument.SessionDocument<{ readonly folders: ReadonlyArray<string> }> =>
  SessionDocument.make("plugins", Schema.Struct({ folders: Schema.Array(Schema.String) }))

/** `words` is the command line of a session that started in `project`. */
export const namedIn = (words: ReadonlyArray<string>, project: string): ReadonlyArray<string> =>
  (words.includes("--") ? words.slice(0, words.indexOf("--")) : words)
    .flatMap((word, index) => {
      if (words[index - 1] === OPTION) return [word]
      return word.startsWith(`${OPTION}=`) ? [word.slice(OPTION.length + 1)] : []
    })
    .map((folder) => Path.resolve(project, folder))

export const asOptions = (folders: ReadonlyArray<string>): ReadonlyArray<string> =>
  folders.map((folder) => `${OPTION}=${folder}`)
