/**
 * A transcript is a tree: each row names its parent, and `/rewind` leaves the rows that it took back in the file.
 * The live branch is the chain of parents from the newest row, so it is found by reading the rows backwards.
 * Rows are matched as text, which is faster than parsing them and also works on a row that is cut off.
 */

export type Walk =
  /** The next row of the main conversation is live, whatever its id. */
  | { readonly _tag: "Newest" }
  | { readonly _tag: "Seeking"; readonly uuid: string }
  /** The first row of the conversation has been passed. */
  | { readonly _tag: "Finished" }

/** `unlinked`: a row that is not part of the tree. `off`: taken back, a subagent's, or one of several parallel calls. */
export type Place = "live" | "off" | "unlinked"

export const start: Walk = { _tag: "Newest" }

const PARENT = /"parentUuid": ?(?:null|"([^"]*)")/
const SIDECHAIN = /"isSidechain": ?(true|false)/
const LINKS = /"(?:uuid|parentUuid|isSidechain)": ?(?:"[^"]{0,100}"|\w+)/g

/** All that `step` needs of a text that is too long to keep. */
export const linksIn = (text: string): string => text.match(LINKS)?.join() ?? ""

const hasId = (row: string, uuid: string): boolean =>
  row.includes(`"uuid":"${uuid}"`) || row.includes(`"uuid": "${uuid}"`)

/** A compaction starts a new chain, and names the row that came before it in other fields. */
const beforeCompaction = (row: string): Walk => {
  const field = (name: string): string | undefined => new RegExp(`"${name}": ?"([^"]+)"`).exec(row)?.[1]
  const anchor = field("anchorUuid")
  // "Summarize from here" anchors the kept rows to the compaction itself, and names no row of the summarised turns.
  if (anchor !== undefined && hasId(row, anchor)) return start
  // "Summarize up to here" keeps rows that come after the logical parent.
  const uuid = field("tailUuid") ?? field("logicalParentUuid")
  return uuid === undefined ? start : { _tag: "Seeking", uuid }
}

/** Decides whether a row is on the live branch. Give it the rows from the newest to the oldest. */
export const step = (walk: Walk, row: string): readonly [Place, Walk] => {
  const link = PARENT.exec(row)
  if (link === null) return ["unlinked", walk]
  const isNext = walk._tag === "Newest" || (walk._tag === "Seeking" && hasId(row, walk.uuid))
  if (!isNext || SIDECHAIN.exec(row)?.[1] === "true") return ["off", walk]
  if (link[1] !== undefined) return ["live", { _tag: "Seeking", uuid: link[1] }]
  return ["live", /"subtype": ?"compact_boundary"/.test(row) ? beforeCompaction(row) : { _tag: "Finished" }]
}
