/** The slash command. It runs `watchdeck undo`, and asks in the session in place of a terminal. */
import * as Effect from "effect/Effect"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import * as UndoMessages from "../../domain/snapshots/UndoMessages.ts"
import * as UndoView from "../../domain/snapshots/UndoView.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as OwnCli from "../base/OwnCli.ts"

/** The arguments, if a prompt is this command. Claude Code keeps the short name `/undo` for its own `/rewind`. */
export const argumentsIn = (prompt: string): string | undefined =>
  /^\s*\/watchdeck:undo(?:\s|$)([^]*)/.exec(prompt)?.[1]

const wordsOf = (args: string): ReadonlyArray<string> =>
  Array.from(args.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), ([word, double, single]) => double ?? single ?? word)

const cli = Effect.fnUntraced(
  function* (words: ReadonlyArray<string>) {
    const { cwd } = yield* Session.identity
    const env = { NO_COLOR: "1", FORCE_COLOR: "0" }
    const { stdout, stderr } = yield* OwnCli.run(["undo", ...words], { cwd, env, timeoutMs: 10 * Time.MINUTE })
    return `${stdout}${stderr}`.trimEnd()
  },
  Effect.catch(({ message }) => Effect.succeed(message)),
)

/** Gives what to show the user. */
export const run = Effect.fnUntraced(function* (args: string) {
  const words = wordsOf(args)
  const paths = words.includes("--") ? words.slice(words.indexOf("--")) : []
  const options = words.slice(0, words.length - paths.length)
  if (options.some((word) => word === "list" || word === "forget" || word.startsWith("-"))) return yield* cli(words)
  const preview = yield* cli([...options, "--dry-run", ...paths])
  const snapshot = UndoView.previewed(preview)
  if (snapshot === undefined) return preview

  const language = yield* Settings.language
  const plan = preview.slice(0, -UndoView.DRY_RUN.length).trimEnd()
  const confirmed = [snapshot, "--yes", ...paths]
  const choices = [UndoMessages.cancel[language], UndoMessages.confirm[language]]
  return yield* SessionUi.use((ui) =>
    ui.ask({ header: "watchdeck", question: `${UndoMessages.question[language]}\n\n${plan}`, options: choices }),
  ).pipe(
    Effect.flatMap((picked) => (picked === 1 ? cli(confirmed) : Effect.succeed(UndoMessages.cancelled[language]))),
    Effect.catchTags({
      Denied: () => Effect.succeed(UndoMessages.cancelled[language]),
      NoDialog: () => Effect.succeed(`${plan}\n${UndoMessages.repeatWithYes[language](Text.spaced(confirmed))}`),
    }),
  )
})
