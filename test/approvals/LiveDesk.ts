/** A deck without a screen, on a sandbox's real files. */
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { onTestFinished } from "vitest"
import * as Approver from "../../src/programs/approvals/Approver.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import * as TmuxKeys from "../../src/programs/terminal/TmuxKeys.ts"
import type { Sandbox } from "../support/Sandbox.ts"

const Open = Context.Service<Approver.Approver>("test/Desk")

export async function openDesk(box: Sandbox) {
  const runtime = ManagedRuntime.make(
    Layer.provideMerge(Layer.merge(Layer.effect(Open, Approver.open), TmuxKeys.layer), box.layer()),
  )
  onTestFinished(() => runtime.dispose())
  const desk = await runtime.runPromise(Open)
  const tracker = await runtime.runPromise(Sessions.make)
  const look = () => runtime.runPromise(tracker.rescan)
  return {
    look,
    answer: (request, answer) => runtime.runPromise(desk.answer(request, answer)),
    setYolo: (isOn: boolean) => runtime.runPromise(desk.yolo.set(isOn)),
    autoAnswer: async () => (await runtime.runPromise(desk.autoAnswer(await look()))).map(({ ruling }) => ruling._tag),
  }
}
