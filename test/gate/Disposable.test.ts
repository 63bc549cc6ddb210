import { afterAll, assert, it } from "vitest"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

it.each([
  "dropdb --if-exists shop_test && createdb shop_test",
  "dropdb -h localhost -U postgres shop_test_2",
  "psql -d shop_test -c 'TRUNCATE users CASCADE'",
  "psql postgres://me@localhost:5432/shop_test <<'SQL'\nDROP SCHEMA public CASCADE;\nSQL",
  "psql -U postgres -c 'DROP DATABASE IF EXISTS shop_test' -c 'CREATE DATABASE shop_test'",
  "docker compose exec db psql -U postgres shop_test -c 'DELETE FROM users'",
  "mysql -h 127.0.0.1 -u root shop_test -e 'TRUNCATE users'",
  "mongosh shop_test --eval 'db.dropDatabase()'",
  "sqlite3 /tmp/scratch.db 'DROP TABLE IF EXISTS t'",
  "duckdb -c 'CREATE TABLE t (a int); DROP TABLE t'",
  "aws --endpoint-url http://localhost:4566 s3 rb s3://a --force",
  "AWS_ENDPOINT_URL=http://localhost:4566 aws sqs purge-queue --queue-url a",
  "awslocal sqs purge-queue --queue-url a",
  "aws dynamodb delete-table --table-name t --endpoint-url http://localhost:8000",
  "kind delete cluster --name e2e",
  "minikube delete -p shop-test",
  "docker compose -p shop-test down -v",
])("lets %s run", async (line) => assert.strictEqual(await gate.classOf(line), "allow"))

it.each([
  "dropdb shop",
  "dropdb shop_latest",
  "dropdb prod_test",
  "dropdb -U shop_test shop",
  "dropdb -h db.shop.com shop_test",
  "PGHOST=db.shop.com dropdb shop_test",
  "PGSERVICE=main dropdb shop_test",
  "dropdb $OPTIONS shop_test",
  "ssh web1 dropdb shop_test",
  "ssh web1 docker exec db dropdb shop_test",
  "kubectl exec db -- dropdb shop_test",
  "psql postgres://db.shop.com/shop_test -c 'TRUNCATE users'",
  "psql 'host=db.shop.com' -c 'DROP DATABASE shop_test'",
  "psql shop_test -c 'DROP DATABASE shop'",
  "psql shop -c 'DROP DATABASE shop_test; TRUNCATE users'",
  "psql shop '-cTRUNCATE users'",
  "psql shop --command='TRUNCATE users'",
  "psql shop_test <<'SQL'\n\\c shop\nTRUNCATE users;\nSQL",
  "echo 'TRUNCATE users' > a.sql && psql shop -f a.sql",
  "mysql shop_test -e 'TRUNCATE shop.users'",
  "mysql shop_test -e 'USE shop; TRUNCATE users'",
  "mongosh test --eval 'db.dropDatabase()'",
  `mongosh shop_test --eval 'db.getSiblingDB("shop").dropDatabase()'`,
  "sqlite3 app.db 'DROP TABLE t'",
  "ln -s $PWD/app.db /tmp/scratch.db && sqlite3 /tmp/scratch.db 'DROP TABLE t'",
  "duckdb -c 'DROP TABLE t' app.duckdb",
  `duckdb -c "ATTACH 'app.duckdb' AS a; DROP TABLE a.t"`,
  "cd /tmp && duckdb md:shop -c 'DROP TABLE t'",
  "aws --endpoint-url http://localhost:9000 s3 rb s3://a --force",
  "aws sqs purge-queue --queue-url http://localhost:4566/0/a",
  "kind delete cluster --name shop",
  "minikube delete -p test --all",
  "docker compose -f compose.test.yml down -v",
])("holds %s", async (line) => assert.strictEqual(await gate.classOf(line), "destructive"))

it("does not know where an MCP server's database is", async () =>
  assert.isNotEmpty(await gate.judge("mcp__postgres__query", { sql: "DROP DATABASE shop_test" })))
