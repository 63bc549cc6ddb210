/** Who made a stash entry, and which entries a command uses. All worktrees of a repository share one stash. */
import * as Schema from "effect/Schema"
import * as Time from "../../base/Time.ts"
import * as SessionDocument from "../../sessions/SessionDocument.ts"
import type * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import type { Collision, Peer } from "../Collision.ts"

const MAX_MADE = 200

/** The entries that a session made, by commit id, because their positions change. */
export const Made = Schema.Struct({ commits: Schema.Array(Schema.String) })
export type Made = typeof Made.Type

export const document: SessionDocument.SessionDocument<Made> = SessionDocument.make("stashes", Made)

export const add = (made: Made | undefined, commits: ReadonlyArray<string>): Made => ({
  commits: [...new Set([...(made?.commits ?? []), ...commits])].slice(-MAX_MADE),
})

export interface Entry {
  readonly commit: string
  readonly at: number
  /** As `git stash list` prints it. */
  readonly title: string
}

export const LIST: ReadonlyArray<string> = ["stash", "list", "--format=%H %ct %gd: %gs"]

/** Reads the output of `LIST`, newest first. */
export const entries = (listing: string): ReadonlyArray<Entry> =>
  Array.from(listing.matchAll(/^(\w+) (\d+) (.*)$/gm), ([, commit = "", seconds, title = ""]) => ({
    commit,
    at: Number(seconds) * Time.SECOND,
    title,
  }))

export type Step =
  | { readonly _tag: "Push"; readonly takesUntracked: boolean }
  | { readonly _tag: "Use"; readonly entry: Word.Word; readonly removes: boolean }
  | { readonly _tag: "Clear" }

export const stepOf = ({ subcommand, args }: GitCommand.Invocation): Step | undefined => {
  if (subcommand !== "stash") return undefined
  const given = Options.read(args, "-m --message")
  const action = args[0] === undefined || args[0].text.startsWith("-") ? "push" : args[0].text
  if (Options.has(given, "-h --help")) return undefined
  if (action === "clear") return { _tag: "Clear" }
  if (Names.has("push save", action))
    return { _tag: "Push", takesUntracked: Options.has(given, "-u -a --include-untracked --all") }
  if (!Names.has("pop apply drop branch", action)) return undefined
  const entry = given.operands[action === "branch" ? 2 : 1] ?? Word.literal("0")
  return { _tag: "Use", entry, removes: action !== "apply" }
}

/** `undefined` stands for an entry that an earlier step of the same line makes. */
type Stack = ReadonlyArray<Entry | undefined>

/** `2` and `stash@{2}` mean the same, and `stash` alone is the newest entry. */
const positionOf = ({ text }: Word.Word): number | undefined => {
  if (/^\d{1,6}$/.test(text)) return Number(text)
  const match = /^(?:refs\/)?stash(?:@\{(\d+)\})?$/.exec(text)
  return match === null ? undefined : Number(match[1] ?? 0)
}

/** If the line does not say which entry it means, any of them may be the one. */
const used = (stack: Stack, word: Word.Word): Stack => {
  const position = positionOf(word)
  if (position !== undefined) return [stack[position]]
  return word.isKnown && /^[\da-f]+$/.test(word.text) ? stack.filter((it) => it?.commit.startsWith(word.text)) : stack
}

/** With nothing to save, `git stash` makes no entry, and a `pop` after it takes somebody else's. */
const makesEntry = (takesUntracked: boolean, folder: string, facts: MachineFacts): boolean =>
  facts.git(folder, "status", "--porcelain", `--untracked-files=${takesUntracked ? "normal" : "no"}`).value !== ""

/** Follows the stash along one line. Call the result for each step, in order. */
export const follow = (
  peers: ReadonlyArray<Peer>,
  facts: MachineFacts,
): ((step: Step, folder: string) => ReadonlyArray<Collision>) => {
  const stacks = new Map<string, Stack>()
  const ofPeers = (stack: Stack): ReadonlyArray<Collision> =>
    stack.flatMap((entry) => {
      const peer = entry && peers.find(({ stashes }) => stashes.includes(entry.commit))
      return entry && peer ? [{ _tag: "Stash", peer, entry: entry.title }] : []
    })

  return (step, folder) => {
    if (peers.every(({ stashes }) => stashes.length === 0)) return []
    // Worktrees that share a stash give the same listing.
    const listing = facts.git(folder, ...LIST).value ?? ""
    const stack = stacks.get(listing) ?? entries(listing)
    switch (step._tag) {
      case "Push":
        if (makesEntry(step.takesUntracked, folder, facts)) stacks.set(listing, [undefined, ...stack])
        return []
      case "Use": {
        const position = positionOf(step.entry)
        if (step.removes && position !== undefined) stacks.set(listing, stack.toSpliced(position, 1))
        return ofPeers(used(stack, step.entry))
      }
      case "Clear":
        return ofPeers(stack)
    }
  }
}
