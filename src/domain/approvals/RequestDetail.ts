/** What a request asks for, ready to draw: every text has its control characters spelled out. */
import * as Match from "effect/Match"
import * as Predicate from "effect/Predicate"
import * as DiffRows from "../base/DiffRows.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import * as UserQuestion from "../claude/UserQuestion.ts"
import * as Questions from "../guard/Questions.ts"
import * as Request from "../sessions/Request.ts"

export type RequestDetail =
  | { readonly _tag: "Command"; readonly command: string; readonly notes: ReadonlyArray<string> }
  | { readonly _tag: "Edit"; readonly path: string; readonly note: string; readonly rows: ReadonlyArray<DiffRows.Row> }
  | {
      readonly _tag: "Questions"
      readonly questions: ReadonlyArray<Required<UserQuestion.UserQuestion>>
      /** Set for watchdeck's own question. */
      readonly guard: Questions.Gist | undefined
    }
  /** A plan, any other tool's input, or the note that the input is too large to show. */
  | { readonly _tag: "Text"; readonly text: string; readonly gist?: string }

const SUMMARY_LENGTH = 200

type Content = Pick<Request.Request, "tool" | "input" | "fidelity">

const show = (value: unknown): string => Text.visible(Predicate.isString(value) ? value : (JSON.stringify(value) ?? ""))

const listed = (fields: object): ReadonlyArray<string> =>
  Object.entries(fields).map(([name, value]) => `${show(name)}: ${show(value)}`)

const noteOn = ({ replaced, replacesAll }: ToolCall.Edit): string => {
  if (replaced === undefined) return "Replaces the whole file, if there is one."
  return replacesAll ? "Replaces every occurrence." : ""
}

/** The file after the call, or nothing if the call would not find its place in it. */
const applied = ({ replaced, written, replacesAll }: ToolCall.Edit, fileText: string): string | undefined => {
  if (replaced === undefined) return written
  const pieces = replaced === "" ? [] : fileText.split(replaced)
  return pieces.length === 2 || (pieces.length > 2 && replacesAll) ? pieces.join(written) : undefined
}

const edit = (call: ToolCall.Edit, fileText: string | undefined): RequestDetail => {
  const { path, replaced, written } = call
  const after = fileText === undefined ? undefined : applied(call, fileText)
  if (fileText !== undefined && after !== undefined)
    return { _tag: "Edit", path: show(path), note: "", rows: DiffRows.brief(fileText, after) }
  const rows = replaced === undefined ? DiffRows.brief("", written) : DiffRows.whole(replaced, written)
  return { _tag: "Edit", path: show(path), note: noteOn(call), rows }
}

const shown = ({ question, header, multiSelect = false, options }: UserQuestion.UserQuestion) => ({
  question: show(question),
  header: show(header),
  multiSelect,
  options: options.map(({ label, description }) => ({ label: show(label), description: show(description) })),
})

/** `replaced` is the text of the file that an edit would change, where that is known. */
export const of = ({ tool, input, fidelity }: Content, replaced?: string): RequestDetail => {
  if (fidelity === "omitted") return { _tag: "Text", text: "Too large to show here. Read it in the session." }
  if (!Predicate.isObject(input)) return { _tag: "Text", text: show(input) }
  const call = ToolCall.decode({ tool, input })
  const { command, ...others } = input
  const questions = UserQuestion.of(input).map(shown)
  if (call._tag === "Shell") return { _tag: "Command", command: show(command), notes: listed(others) }
  if (call._tag === "Edit" && input.edit_mode !== "delete") return edit(call, replaced)
  if (Request.kind({ tool }) === "question" && questions[0] !== undefined) {
    const guard = Questions.isOurs(input) ? Questions.gist(questions[0].question) : undefined
    return { _tag: "Questions", questions, guard }
  }
  if (Request.kind({ tool }) === "plan") return { _tag: "Text", text: show(input.plan ?? "Leave plan mode.") }
  return { _tag: "Text", text: listed(input).join("\n"), gist: show(input.file_path ?? input.url ?? input.query) }
}

export const guardOf = (detail: RequestDetail): Questions.Gist | undefined =>
  detail._tag === "Questions" ? detail.guard : undefined

/** What watchdeck's own question is called in a list. */
export const guardName = (detail: RequestDetail): string | undefined => {
  const guard = guardOf(detail)
  return guard && (guard.step === undefined ? "Guard" : `Guard (${guard.step}/2)`)
}

/** One short line, for lists. Nothing should be approved on this alone. */
export const summary = (detail: RequestDetail): string =>
  Text.clip(
    Text.oneLine(
      Match.valueTags(detail, {
        Command: ({ command }) => command,
        Edit: ({ path }) => path,
        Questions: ({ questions, guard }) => guard?.subject || questions.map(({ question }) => question).join(" "),
        Text: ({ text, gist }) => gist || text,
      }),
    ),
    SUMMARY_LENGTH,
  )
