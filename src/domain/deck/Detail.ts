/** What a request asks for, ready to draw: every text has its control characters spelled out. */
import * as Match from "effect/Match"
import * as Predicate from "effect/Predicate"
import * as Guard from "../guard/Questions.ts"
import * as ToolInput from "../guard/ToolInput.ts"
import * as Text from "../text/Text.ts"
import * as Change from "./Change.ts"
import * as Question from "./Question.ts"
import * as Request from "./Request.ts"

export type Detail =
  | { readonly _tag: "Command"; readonly command: string; readonly notes: ReadonlyArray<string> }
  | { readonly _tag: "Edit"; readonly path: string; readonly note: string; readonly rows: ReadonlyArray<Change.Row> }
  | {
      readonly _tag: "Questions"
      readonly questions: ReadonlyArray<Required<Question.Question>>
      /** Set for watchdeck's own question. */
      readonly guard: Guard.Gist | undefined
    }
  /** A plan, any other tool's input, or the note that the input is too large to show. */
  | { readonly _tag: "Text"; readonly text: string; readonly gist?: string }

const SUMMARY_LENGTH = 200

type Fields = Readonly<Record<string, unknown>>

const show = (value: unknown): string => Text.visible(Predicate.isString(value) ? value : (JSON.stringify(value) ?? ""))

const listed = (fields: Fields): ReadonlyArray<string> =>
  Object.entries(fields).map(([name, value]) => `${show(name)}: ${show(value)}`)

const edit = (tool: string, fields: Fields, replaced: string | undefined): Detail => {
  const { path: file, written = "", replaced: old = "" } = ToolInput.edit({ tool, input: fields }) ?? {}
  const path = show(file)
  if (replaced !== undefined) return { _tag: "Edit", path, note: "", rows: Change.brief(replaced, written) }
  const note =
    tool === "Write"
      ? "Replaces the whole file, if there is one."
      : fields.replace_all === true
        ? "Replaces every occurrence."
        : ""
  return { _tag: "Edit", path, note, rows: Change.whole(old, written) }
}

const shown = ({ question, header, multiSelect = false, options }: Question.Question): Required<Question.Question> => ({
  question: show(question),
  header: show(header),
  multiSelect,
  options: options.map(({ label, description }) => ({ label: show(label), description: show(description) })),
})

/** `replaced` is the text of the file that a `Write` would replace, where that is known. */
export const of = (
  { tool, input, fidelity }: Pick<Request.Request, "tool" | "input" | "fidelity">,
  replaced?: string,
): Detail => {
  if (fidelity === "omitted") return { _tag: "Text", text: "Too large to show here. Read it in the session." }
  if (!Predicate.isObject(input)) return { _tag: "Text", text: show(input) }
  const { command, ...others } = input
  const questions = Question.of(input).map(shown)
  if (ToolInput.isShell(tool) && Predicate.isString(command))
    return { _tag: "Command", command: show(command), notes: listed(others) }
  if (ToolInput.edit({ tool, input }) !== undefined && input.edit_mode !== "delete") return edit(tool, input, replaced)
  if (Request.kind({ tool }) === "question" && questions.length > 0)
    return {
      _tag: "Questions",
      questions,
      guard: Guard.isOurs(input) ? Guard.gist(questions[0]?.question ?? "") : undefined,
    }
  if (Request.kind({ tool }) === "plan") return { _tag: "Text", text: show(input.plan ?? "Leave plan mode.") }
  return { _tag: "Text", text: listed(input).join("\n"), gist: show(input.file_path ?? input.url ?? input.query) }
}

export const guardOf = (detail: Detail): Guard.Gist | undefined =>
  detail._tag === "Questions" ? detail.guard : undefined

/** What watchdeck's own question is called in a list. */
export const guardName = (detail: Detail): string | undefined => {
  const guard = guardOf(detail)
  return guard && (guard.step === undefined ? "Guard" : `Guard (${guard.step}/2)`)
}

/** One short line, for lists. Nothing should be approved on this alone. */
export const summary = (detail: Detail): string =>
  Text.clip(
    Match.valueTags(detail, {
      Command: ({ command }) => command,
      Edit: ({ path }) => path,
      Questions: ({ questions, guard }) => guard?.subject || questions.map(({ question }) => question).join(" "),
      Text: ({ text, gist }) => gist || text,
    }),
    SUMMARY_LENGTH,
  ).replaceAll("\n", "\\n")
