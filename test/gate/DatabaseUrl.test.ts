import { afterAll, assert, it } from "vitest"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

const LIVE = "DATABASE_URL=postgres://shop@prod-db.shop.example/shop\n"
const LOCAL = "DATABASE_URL=postgres://localhost/shop\n"
gate.write("live/.env", LIVE)
gate.write("both/.env", LIVE)
gate.write("both/.env.local", LOCAL)
gate.write("both/.env.test", LOCAL)
gate.write("copy/.env", `# ${LIVE}DATABASE_URL="postgres://localhost:5432/shop_production"\n`)
gate.write("staging/.env", "DATABASE_URL=postgres://prod@staging.shop.example/shop_production\n")
gate.write("user/.env", "DATABASE_URL=postgres://prod@db/shop?application_name=prod\n")

it.each([
  ["cd live && npx prisma db push", "outward"],
  ["cd live && python manage.py migrate", "outward"],
  [`cd live && source .env && psql "$DATABASE_URL" -c 'DELETE FROM users WHERE id > 5'`, "outward"],
  ["cd live && NODE_ENV=test npx prisma migrate reset --force", "destructive"],
  ["cd live && RAILS_ENV=test bin/rails db:reset", "destructive"],
  ["cd both && npx prisma db push", "outward"],
  ["cd live && npx prisma migrate status", "allow"],
  [`cd live && psql "$DATABASE_URL" -c 'SELECT 1'`, "allow"],
  ["cd live && psql shop -c 'INSERT INTO a VALUES (1)'", "allow"],
  ["cd live && DATABASE_URL=postgres://localhost/shop npx prisma db push", "allow"],
  ["cd live && npx dotenv -e .env.test -- prisma db push", "allow"],
  ["cd both && bin/rails db:migrate", "allow"],
  ["cd both && RAILS_ENV=test bin/rails db:reset", "allow"],
  ["cd copy && npx prisma db push", "allow"],
  ["cd staging && npx prisma db push", "allow"],
  ["cd user && npx prisma db push", "allow"],
])("judges %s as %s", async (line, expected) => assert.strictEqual(await gate.classOf(line), expected))

it("shows nothing of the URL", async () =>
  assert.notInclude(JSON.stringify(await gate.findings("cd live && npx prisma db push")), "prod-db"))
