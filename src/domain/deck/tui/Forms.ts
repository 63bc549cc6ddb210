/** Draws the two dialogs in which the user writes: a session's next prompt, and a new session's task. */
import * as Line from "../../base/Line.ts"
import * as Reasons from "../../steering/Reasons.ts"
import * as Box from "./Box.ts"
import * as Editor from "./Editor.ts"
import * as Style from "./Style.ts"
import type { DialogOf, Tui } from "./Tui.ts"

export const SUGGESTIONS = 6
const PROMPT_ROWS = 6
const LABEL_COLUMNS = 10

/** Whether there is a turn that the prompt could enter or wait for. */
export const hasRunningTurn = ({ states }: Tui, { recipients }: DialogOf<"Compose">): boolean =>
  recipients.some(({ session }) => Reasons.isBusy(states.get(session)?.row ?? { status: "lost" }))

const timing = (tui: Tui, dialog: DialogOf<"Compose">): Line.Line => {
  const rows = dialog.recipients.map(({ session }) => tui.states.get(session)?.row)
  const who = rows.length === 1 ? "this session" : "one of these"
  if (rows.some((row) => row === undefined || row.status === "lost"))
    return [Line.span(`${who} has ended`, Style.TONES.bad)]
  if (rows.some((row) => row && Reasons.against(row, { kind: "prompt", text: "" })))
    return [Line.span(`${who} takes a prompt only in its terminal`, Style.TONES.bad)]
  if (!hasRunningTurn(tui, dialog)) return [Style.faint("starts a turn")]
  return [
    dialog.isNow ? Line.span("enters the running turn", Style.TONES.warning) : Style.faint("waits until the turn ends"),
  ]
}

export const composer = (tui: Tui, size: Box.Size): Box.Box => {
  const { dialog } = tui
  if (dialog?._tag !== "Compose") return Box.fill([], size)
  const names = dialog.recipients.map(({ label }) => label)
  const title = [
    Style.faint(names.length > 1 ? `To ${names.length} sessions: ` : "To "),
    ...Style.title(names.join(", ")),
  ]
  const frame = { title, note: timing(tui, dialog), border: Style.ACCENT }
  return Box.framed(frame, Editor.draw(dialog.editor, Box.inside(size)), size)
}

/** It keeps its height while the user types. */
export const task = (tui: Tui, dialog: DialogOf<"Task">, { columns, rows }: Box.Size): ReadonlyArray<Line.Line> => {
  const width = columns - LABEL_COLUMNS
  const half = (rows - 4) >> 1
  const labelled = (
    label: string,
    field: typeof dialog.field,
    lines: ReadonlyArray<Line.Line>,
    height: number,
  ): Box.Box => {
    const style = field === dialog.field ? { ...Style.ACCENT, bold: true } : Style.FAINT
    const left = Box.fill([[Line.span(label, style)]], { columns: LABEL_COLUMNS, rows: height })
    return Box.beside(left, lines)
  }
  const [listRows, promptRows] = [Math.min(SUGGESTIONS, half), Math.min(PROMPT_ROWS, half)]
  const { folders } = tui.suggestions
  const first = Box.follow(0, dialog.picked, folders.length, listRows)
  const suggestions = folders
    .slice(first, first + listRows)
    .map((folder, index) =>
      first + index === dialog.picked ? [Line.span(`> ${folder}`, Style.ACCENT)] : [Style.faint(`  ${folder}`)],
    )
  const folder = Editor.draw(dialog.folder, { columns: width, rows: 1 }, dialog.field === "folder")
  const isBlank = Editor.text(dialog.prompt) === "" && dialog.field !== "prompt"
  const prompt = isBlank
    ? [[Style.faint("optional")]]
    : Editor.draw(dialog.prompt, { columns: width, rows: promptRows }, dialog.field === "prompt")
  const box = Line.span(dialog.inWorktree ? "[x]" : "[ ]", { inverse: dialog.field === "worktree" })
  return [
    ...labelled("Folder", "folder", [...folder, ...suggestions], 1 + listRows),
    [],
    ...labelled("Prompt", "prompt", prompt, promptRows),
    [],
    ...labelled("Worktree", "worktree", [[box, Line.span(" Work in a new git worktree")]], 1),
  ]
}
