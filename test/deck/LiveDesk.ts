/** A deck without a screen, on a sandbox's real files. */
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { onTestFinished } from "vitest"
import * as Desk from "../../src/programs/deck/Desk.ts"
import * as Tracker from "../../src/programs/deck/Tracker.ts"
import type { Sandbox } from "../support/Sandbox.ts"

const Open = Context.Service<Desk.Desk>("test/Desk")

export async function openDesk(box: Sandbox) {
  const runtime = ManagedRuntime.make(Layer.provideMerge(Layer.effect(Open, Desk.open), box.layer()))
  onTestFinished(() => runtime.dispose())
  const desk = await runtime.runPromise(Open)
  const tracker = await runtime.runPromise(Tracker.make)
  const look = () => runtime.runPromise(tracker.rescan)
  return {
    look,
    answer: (request, answer) => runtime.runPromise(desk.answer(request, answer)),
    setYolo: (isOn: boolean) => runtime.runPromise(desk.yolo.set(isOn)),
    autoAnswer: async () => (await runtime.runPromise(desk.autoAnswer(await look()))).map(({ ruling }) => ruling._tag),
  }
}
