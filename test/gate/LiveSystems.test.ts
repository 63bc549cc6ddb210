import { afterAll, assert, it } from "vitest"
import * as Catalogue from "../../src/domain/gate/Catalogue.ts"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

it("judges an ssh alias by the host behind it", async () => {
  gate.write("../.ssh/config", "Host one two\n  HostName dev.shop.com\nHost three\n  HostName shop.com\n")
  assert.strictEqual(await gate.classOf("ssh two systemctl restart shop"), "allow")
  assert.strictEqual(await gate.classOf("ssh three systemctl restart shop"), "outward")
})

it("says the risk first, and then the host", async () => {
  const findings = await gate.findings("ssh root@web1 systemctl restart shop")
  assert.deepStrictEqual(
    findings.map(({ reason }) => reason),
    ["This changes a live server. The host is root@web1."],
  )
})

it("lets Laravel reset its test database once that has a file of its own", async () => {
  const reset = "php artisan migrate:fresh --env=testing"
  assert.strictEqual(await gate.classOf(reset), "destructive")
  gate.write(".env.testing", "DB_DATABASE=shop_test\n")
  assert.strictEqual(await gate.classOf(reset), "allow")
})

it.each([
  ["rails db:drop", "data.reset"],
  ["make reset-db", "data.reset-script"],
  ["gcloud sql databases delete shop", "cloud.resource"],
  ["scp a prod:/srv", "outward.upload"],
  ["gh workflow run deploy.yml -f environment=production", "outward.production"],
])("reports %s once, by the rule that names it", async (line, rule) =>
  assert.deepStrictEqual(await gate.rulesOf(line), [rule]),
)

it("holds a package script that is named for a reset and starts code that cannot be read", async () => {
  gate.write("api/package.json", JSON.stringify({ scripts: { "db:reset": "tsx tools/start-over.ts" } }))
  assert.strictEqual(await gate.classOf("cd api && npm run db:reset"), "destructive")
})

it("every reason starts with what the call does", () => {
  const others = Catalogue.builtIn.filter(
    ({ advice }) => !/^This /.test(advice.en.reason) || !/^Das /.test(advice.de.reason),
  )
  assert.deepStrictEqual(
    others.map(({ id }) => id),
    [],
  )
})
