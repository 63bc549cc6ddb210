/** A deck without a screen, on a sandbox's real files. */
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { onTestFinished } from "vitest"
import * as Approver from "../../src/programs/approvals/Approver.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import * as TmuxKeys from "../../src/programs/terminal/TmuxKeys.ts"
import type { Sandbox } from "../support/Sandbox.ts"

export async function openApprover(box: Sandbox) {
  const runtime = ManagedRuntime.make(Layer.provideMerge(Layer.provide(Approver.layer, TmuxKeys.layer), box.layer()))
  onTestFinished(() => runtime.dispose())
  const approver = await runtime.runPromise(Approver.Approver)
  const look = () => runtime.runPromise(Sessions.snapshot)
  return {
    look,
    answer: (request, answer) => runtime.runPromise(approver.answer(request, answer)),
    setYolo: (isOn: boolean) => runtime.runPromise(approver.yolo.set(isOn)),
    autoAnswer: async () =>
      (await runtime.runPromise(approver.autoAnswer(await look()))).map(({ ruling }) => ruling._tag),
  }
}
