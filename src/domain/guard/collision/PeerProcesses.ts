/** Tells whether the processes that a command would kill belong to another session. */
import * as Path from "../../base/Path.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import type { Collision, Peer } from "../Collision.ts"
import type * as Kill from "./Kill.ts"

interface Process {
  readonly pid: number
  readonly parent: number
  readonly group: number
  readonly program: string
}

type Table = ReadonlyMap<number, Process>

/** The environment is read for at most this many processes that no session is an ancestor of. */
const MAX_DETACHED = 50

const readTable = (facts: MachineFacts): Table => {
  const listing = facts.run("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "comm=").value ?? ""
  return new Map(
    Array.from(listing.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm), ([, pid, parent, group, program = ""]) => [
      Number(pid),
      { pid: Number(pid), parent: Number(parent), group: Number(group), program: Path.name(program.trim()) },
    ]),
  )
}

const idsIn = (text = ""): ReadonlyArray<number> => Array.from(text.matchAll(/^\s*(\d+)\s*$/gm), ([, id]) => Number(id))

const resolve = (selection: Kill.Selection, table: Table, facts: MachineFacts): ReadonlyArray<number> => {
  switch (selection._tag) {
    case "Id": {
      const { id } = selection
      if (id > 0) return [id]
      return [...table.values()].filter(({ group }) => id === -1 || group === -id).map(({ pid }) => pid)
    }
    case "Search":
      return idsIn(facts.run(selection.program, ...selection.args).value)
    case "PidFile":
      return idsIn(facts.file(selection.path).value)
    case "Filtered": {
      const [first = [], ...others] = selection.kept.map((one) => resolve(one, table, facts))
      const dropped = selection.dropped.flatMap((one) => resolve(one, table, facts))
      return first.filter((pid) => others.every((pids) => pids.includes(pid)) && !dropped.includes(pid))
    }
  }
}

/** The process, its parent, and so on. The first process of the system is left out, since it belongs to nobody. */
const lineage = (pid: number, table: Table): ReadonlyArray<number> => {
  const chain = new Set<number>()
  for (let at = pid; at > 1 && !chain.has(at); at = table.get(at)?.parent ?? 0) chain.add(at)
  return [...chain]
}

/** A process that outlives its shell, as after `server &`, gets another parent. On Linux, its environment still names its session. */
const startedBy = (pid: number, facts: MachineFacts): number =>
  Number(/(?:^|\0)CLAUDE_PID=(\d+)/.exec(facts.file(`/proc/${pid}/environ`).value ?? "")?.[1])

/** At most one collision for each peer. */
export const collisions = (
  selections: Kill.Selections,
  peers: ReadonlyArray<Peer>,
  ownPid: number | null,
  facts: MachineFacts,
): ReadonlyArray<Collision> => {
  const table = readTable(facts)
  const pids = new Set(selections.flatMap((selection) => resolve(selection, table, facts)))
  const targets = [...pids].flatMap((pid) => table.get(pid) ?? [])
  const sessions = new Set([ownPid, ...peers.map(({ pid }) => pid)])
  const ancestor = ({ pid }: Process): number | undefined => lineage(pid, table).find((one) => sessions.has(one))
  const detached = targets.filter((target) => ancestor(target) === undefined).slice(-MAX_DETACHED)
  const ownerOf = (target: Process): number | undefined =>
    detached.includes(target) ? startedBy(target.pid, facts) : ancestor(target)

  return peers.flatMap((peer): ReadonlyArray<Collision> => {
    if (peer.pid === null || peer.pid === ownPid) return []
    // A session also ends with the terminal or the shell that it runs in.
    const vital = lineage(peer.pid, table)
    if (targets.some((target) => vital.includes(target.pid) && ancestor(target) !== ownPid))
      return [{ _tag: "Session", peer }]
    const found = targets.find((target) => ownerOf(target) === peer.pid)
    return found === undefined ? [] : [{ _tag: "Process", peer, pid: found.pid, program: found.program }]
  })
}
