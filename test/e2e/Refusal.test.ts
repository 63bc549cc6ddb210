import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

Rig.suite("a refusal", () => {
  it.each(Rig.DRIVERS)("is on the person's screen too, with its rule and the offending part (%s)", async (driver) => {
    const rig = Rig.make(driver)
    rig.configure({ profile: "balanced" })
    // Wide enough that the host does not wrap the reason.
    const session = await rig.session(undefined, { columns: 300 })
    await session.submit("RUN ls && git add -A")
    assert.match(await session.shows("● done"), /\[trap\.[\w.-]+\] `git add -A`: \w+/)
  })
})
