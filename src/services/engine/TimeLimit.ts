import * as Layer from "effect/Layer"
import * as vm from "node:vm"
import { hasCode } from "../node/Errors.ts"
import { TimeLimit } from "../TimeLimit.ts"

/** `node:vm` is Node's one way to stop code that does not yield. */
export const layer: Layer.Layer<never> = Layer.sync(TimeLimit, (): TimeLimit => {
  const script = new vm.Script("compute()")
  const context = vm.createContext({})
  return (ms, compute) => {
    try {
      return {
        value: script.runInContext(Object.assign(context, { compute }), { timeout: Math.max(1, Math.round(ms)) }),
      }
    } catch (error) {
      if (hasCode(error, "ERR_SCRIPT_EXECUTION_TIMEOUT")) return undefined
      throw error
    } finally {
      delete context.compute
    }
  }
})
