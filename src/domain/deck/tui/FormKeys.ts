/** What each key does while the user writes a prompt or a task. */
import type { Task } from "../../terminal/Task.ts"
import type { Intent } from "../Intent.ts"
import * as Box from "./Box.ts"
import * as Editor from "./Editor.ts"
import type { Change } from "./KeyBindings.ts"
import type { Dialog, DialogOf, Tui } from "./Tui.ts"

/** Outside an editor, these count as Enter. */
export const NEW_LINE_KEYS: ReadonlyArray<string> = ["ctrl-j", "alt-enter"]
const FIELDS = ["folder", "prompt", "worktree"] as const

const stay = (tui: Tui, dialog: Dialog): Change => [{ ...tui, dialog }]
const close = (tui: Tui, intent: Intent): Change => [{ ...tui, dialog: undefined }, intent]

/** As in Claude Code, Enter after a backslash breaks the line. */
const isSubmit = ({ before }: Editor.Editor, key: string): boolean => key === "enter" && !before.endsWith("\\")

/** ↑ and ↓ go through the earlier prompts, while the text is empty or is one of them. */
const recall = ({ written }: Tui, editor: Editor.Editor, step: 1 | -1): Editor.Editor => {
  const all = [...written, ""]
  const other = all[all.indexOf(Editor.text(editor)) + step]
  return all.includes(Editor.text(editor)) && other !== undefined ? Editor.of(other) : editor
}

export const write = (tui: Tui, editor: Editor.Editor, key: string): Editor.Editor => {
  if (key === "enter") return { ...editor, before: `${editor.before.slice(0, -1)}\n` }
  const next = Editor.press(editor, NEW_LINE_KEYS.includes(key) ? "\n" : key)
  return next === editor && (key === "up" || key === "down") ? recall(tui, editor, key === "up" ? -1 : 1) : next
}

export const inComposer = (tui: Tui, dialog: DialogOf<"Compose">, key: string): Change => {
  const { editor, isNow } = dialog
  if (key === "escape") return close(tui, { _tag: "KeepDraft", text: Editor.text(editor) })
  if (isSubmit(editor, key)) return close(tui, { _tag: "SendPrompt", text: Editor.text(editor), isNow })
  return stay(tui, key === "tab" ? { ...dialog, isNow: !isNow } : { ...dialog, editor: write(tui, editor, key) })
}

const taskOf = ({ folder, prompt, inWorktree }: DialogOf<"Task">): Task => ({
  folder: Editor.text(folder),
  prompt: Editor.text(prompt),
  inWorktree,
})

export const typeFolder = (tui: Tui, dialog: DialogOf<"Task">, folder: Editor.Editor): Change =>
  Editor.text(folder) === Editor.text(dialog.folder)
    ? stay(tui, { ...dialog, folder })
    : [
        { ...tui, dialog: { ...dialog, folder, picked: -1 } },
        { _tag: "TypeFolder", typed: Editor.text(folder) },
      ]

const pick = (tui: Tui, dialog: DialogOf<"Task">, position: number): Change => {
  const picked = Box.clamp(position, 0, tui.suggestions.folders.length - 1)
  const folder = tui.suggestions.folders[picked]
  return stay(tui, folder === undefined ? dialog : { ...dialog, picked, folder: Editor.of(folder) })
}

/** Tab completes a folder that was typed in part, and otherwise goes to the next field. */
const canComplete = ({ suggestions: { typed, folders } }: Tui, { field, picked }: DialogOf<"Task">): boolean =>
  field === "folder" &&
  picked < 0 &&
  typed !== "" &&
  !typed.endsWith("/") &&
  folders.length > 0 &&
  !folders.includes(typed)

export const inTask = (tui: Tui, dialog: DialogOf<"Task">, key: string): Change => {
  const { field } = dialog
  if (key === "escape") return close(tui, { _tag: "KeepTask", task: taskOf(dialog) })
  if (field === "prompt" ? isSubmit(dialog.prompt, key) : key === "enter" || NEW_LINE_KEYS.includes(key))
    return close(tui, { _tag: "StartTask", task: taskOf(dialog) })
  if (key === "tab" && canComplete(tui, dialog)) return pick(tui, dialog, 0)
  if (key === "tab" || key === "shift-tab")
    return stay(tui, { ...dialog, field: FIELDS.at((FIELDS.indexOf(field) + (key === "tab" ? 1 : -1)) % 3) ?? field })
  if (field === "worktree") return stay(tui, key === " " ? { ...dialog, inWorktree: !dialog.inWorktree } : dialog)
  if (field === "prompt") return stay(tui, { ...dialog, prompt: write(tui, dialog.prompt, key) })
  if (key === "up" || key === "down") return pick(tui, dialog, dialog.picked + (key === "up" ? -1 : 1))
  return typeFolder(tui, dialog, Editor.press(dialog.folder, key))
}
