/** Lets this deck's rules and YOLO act on the machines for which the user has switched that on. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import * as AutoApproval from "../../domain/approvals/AutoApproval.ts"
import * as RulesFile from "../../domain/approvals/RulesFile.ts"
import * as Operations from "../../domain/machines/Operations.ts"
import * as Verdicts from "../../domain/machines/Verdicts.ts"
import * as Address from "../../domain/sessions/Address.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import type { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import type { Ruled } from "../approvals/Approver.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import type { Link } from "./Link.ts"
import { Machines } from "./Machines.ts"

/** After this, a request is shown although its machine has not ruled on it yet. */
const PATIENCE_MS = 500
const UNMATCHED: AutoApproval.Ruling = { _tag: "Unmatched" }

export type RemoteRules = (list: SessionList.SessionList, isYolo: boolean) => Effect.Effect<ReadonlyArray<Ruled>>

/** The other machine rules only when it is asked to, so nothing is approved there once the link has ended. */
export const make: Effect.Effect<RemoteRules, never, Environment | Files | Machines | Scope.Scope> = Effect.gen(
  function* () {
    const [machines, files, scope, path] = [yield* Machines, yield* Files, yield* Effect.scope, yield* RulesStore.path]
    /** What each machine was last asked. */
    const asked = new WeakMap<Link, string>()
    /** Rulings that have come and are not reported yet. */
    const arrived: Array<Ruled> = []
    let seen = new Set<string>()

    const ask = Effect.fnUntraced(
      function* (machine: string, requests: ReadonlyArray<Request>, isYolo: boolean) {
        const rules = Shield.mask((yield* files.read(path, RulesFile.MAX_BYTES)) ?? "", "en")
        const input = { rules, isYolo, requests: requests.map(({ id }) => id) }
        const { output } = yield* machines.call(machine, Operations.autoAnswer, () => input)
        const [parsed, rulings] = [RulesFile.parse(rules), new Map(output.map((it) => [it.request, it.ruling]))]
        return requests.flatMap((request) => {
          const sent = rulings.get(request.id)
          return sent === undefined ? [] : [{ request, ruling: Verdicts.receiveRuling(sent, parsed) }]
        })
      },
      (asking, _machine, requests) =>
        Effect.catch(asking, ({ message }) =>
          Effect.succeed(requests.map((request) => ({ request, ruling: AutoApproval.review(message) }))),
        ),
    )

    return Effect.fnUntraced(function* (list, isYolo) {
      const links = machines.started()
      if (links.length === 0) return []
      const queue = SessionList.queue(list).filter(({ session }) => Address.machine(session) !== undefined)
      const key = ({ session, id }: Request): string => `${session} ${id} ${isYolo}`
      const fresh = queue.filter((request) => !seen.has(key(request)))
      seen = new Set(queue.map(key))

      const asking: Array<Fiber.Fiber<unknown>> = []
      for (const link of links.filter(({ machine }) => machine.autoApprove)) {
        const { machine, state } = link.view().link
        const requests = queue.filter(({ session }) => Address.machine(session) === machine)
        const question = [state, isYolo, ...requests.map(({ id, channel }) => id + channel)].join()
        if (asked.get(link) === question) continue
        asked.set(link, question)
        if (state !== "connected") continue
        const collect = Effect.map(ask(machine, requests, isYolo), (rulings) => arrived.push(...rulings))
        const fiber = yield* Effect.forkIn(collect, scope)
        if (requests.length > 0) asking.push(fiber)
      }
      if (asking.length > 0) yield* Effect.timeoutOption(Fiber.awaitAll(asking), PATIENCE_MS)

      const ruled = arrived.splice(0)
      const leave = (request: Request): Ruled => {
        const { machine } = links.find((link) => link.machine.name === Address.machine(request.session)) ?? {}
        const isOutOfReach = isYolo && machine?.autoApprove === false
        return { request, ruling: isOutOfReach ? AutoApproval.review(`YOLO is off for ${machine.name}`) : UNMATCHED }
      }
      const reported = new Set(ruled.map(({ request }) => key(request)))
      return [...ruled, ...fresh.filter((request) => !reported.has(key(request))).map(leave)]
    })
  },
)
