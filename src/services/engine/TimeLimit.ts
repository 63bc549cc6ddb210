import * as Layer from "effect/Layer"
import { hasCode } from "../node/Errors.ts"
import { TimeLimit } from "../TimeLimit.ts"

const vm = process.getBuiltinModule("node:vm")

/** The script that is given a timeout finds its work under this global name. */
const NAME = "watchdeckCompute"

/** `node:vm` is Node's one way to stop code that does not yield. */
export const layer: Layer.Layer<never> = Layer.sync(TimeLimit, (): TimeLimit => {
  const script = new vm.Script(`${NAME}()`)
  return (ms, compute) => {
    Reflect.set(globalThis, NAME, compute)
    try {
      return { value: script.runInThisContext({ timeout: Math.max(1, Math.round(ms)) }) }
    } catch (error) {
      if (hasCode(error, "ERR_SCRIPT_EXECUTION_TIMEOUT")) return undefined
      throw error
    } finally {
      Reflect.set(globalThis, NAME, undefined)
    }
  }
})
