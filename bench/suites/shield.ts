/** The shield beside the cheapest thing that must happen to a result anyway: being written as JSON and read back. */
import { createHash } from "node:crypto"
import * as Shield from "../../src/domain/shield/Shield.ts"
import { figure, interleave, type Suite } from "../Measure.ts"

const MEGABYTE = 1_000_000

const log = (bytes: number): string => {
  const line = (index: number): string =>
    `2026-01-05T10:15:02Z INFO GET https://api.example.com/v1/items?page=${index} 200 commit=${createHash("sha1").update(String(index)).digest("hex")} token refreshed\n`
  const block = Array.from({ length: 1000 }, (_, index) => line(index)).join("")
  return block.repeat(Math.ceil(bytes / block.length)).slice(0, bytes)
}

const timed = (work: () => unknown) => (): number => {
  const start = performance.now()
  work()
  return performance.now() - start
}

export const measure: Suite = async () => {
  const [usual, tenfold] = [log(5 * MEGABYTE), log(50 * MEGABYTE)]
  const nearMisses = "-eyJ.eyJ://a:sk-token=Bearer AKIA:A".repeat((50 * MEGABYTE) / 35)
  const ms = await interleave(3, {
    json: timed(() => JSON.parse(JSON.stringify(usual))),
    usual: timed(() => Shield.mask(usual, "en")),
    tenfold: timed(() => Shield.mask(tenfold, "en")),
    nearMisses: timed(() => Shield.mask(nearMisses, "en")),
  })
  return [
    figure("shield, 5 MB of logs", ms("usual"), "a JSON round trip of the same", ms("json")),
    figure("shield, 50 MB of logs", ms("tenfold"), "5 MB of logs", ms("usual")),
    figure("shield, 50 MB of near misses", ms("nearMisses"), "50 MB of logs", ms("tenfold")),
  ]
}
