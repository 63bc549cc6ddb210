import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { assert, describe, it } from "vitest"
import * as Shield from "../../src/domain/shield/Shield.ts"
import { ROOT } from "../support/Sandbox.ts"
import { generate } from "./Generate.ts"

const mask = (text: string) => Shield.mask(text, "en")
const SEEDS = [0, 1, 2, 3, 4]

const CORPUS = readFileSync(join(ROOT, "test/fixtures/corpus/shield-faults.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).text)

describe("a secret with no format of its own", () => {
  it.each([
    ...CORPUS,
    'apiToken := "{{random:32}}"',
    "API_TOKEN      = {{random:32}}",
    "API_TOKEN ::= {{hex:32}}",
    'const API_TOKEN: &\'static str = "{{random:32}}";',
    'api_key: Optional[str] = "{{random:32}}"',
    'const token: string | undefined = "{{random:32}}"',
    'char secret[] = "{{random:32}}";',
    'api_key <- "{{random:32}}"',
    "ENV['API_TOKEN'] ||= '{{random:32}}'",
    "define('DB_PASSWORD', '{{random:20}}');",
    'client.setApiKey("{{random:32}}")',
    '#define API_TOKEN "{{random:32}}"',
    "ENV API_TOKEN {{random:32}}",
    "const secret = `{{random:32}}`",
    "<password>{{random:20}}</password>",
    '<add key="ClearTextPassword" value="{{random:20}}" />',
    "- name: DB_PASSWORD\n  value: {{random:20}}",
    "8\t- name: DB_PASSWORD\n9\t  value: {{random:20}}",
    '     8\t  "name": "API_TOKEN",\r\n     9\t  "value": "{{random:20}}"',
    "k8s/app.yml:8:- name: DB_PASSWORD\nk8s/app.yml-9-  value: {{random:20}}",
    "+- name: DB_PASSWORD\n+  value: {{random:20}}",
    " - name: DB_PASSWORD\n-  value: '{{random:20}}'\n+  value: '{{random:20}}'",
    "machine ci.internal login builder password {{random:20}}",
    "Server=db;Uid=app;Pwd={{random:20}};",
    "DB_PASS={{random:6}}!{{random:6}}#{{random:6}}",
    "SECRET_KEY_BASE={{hex:128}}",
    "GITHUB_TOKEN_CI={{random:32}}",
    "APP_KEY=base64:{{base64:43}}=",
    "SESSION_TOKEN={{base64:20000}}",
    "DISCORD_TOKEN={{random:24}}.{{random:6}}.{{url:38}}",
    '{"auths":{"registry.internal":{"auth":"{{random:40}}"}}}',
    '{\\"clientSecret\\": \\"{{random:32}}\\"}',
    "Authorization: Basic {{random:30}}==",
    "Authorization: token {{hex:40}}",
    "X-Api-Key: {{random:32}}",
    "Bearer {{random:700}}.{{random:30}}",
    "deploy --token {{random:32}} --yes",
    "deploy --api-key={{random:32}}",
    "deploy --client-secret '{{random:20}}'",
    "psql --password summer{{digits:4}}",
    "java -Ddb.password={{random:20}} -jar app.jar",
    "mysql -u root -p{{random:20}} shop",
    "docker login -u ci -p {{random:20}} registry.internal",
    "sshpass -p '{{random:20}}' ssh build",
    "redis-cli -h cache -a {{random:20}} ping",
    "keytool -list -storepass {{random:20}}",
    "curl -sSu 'ci:{{random:20}}' https://ci.internal",
    "curl --user=ci@acme.test:{{random:20}} https://ci.internal",
    "apiVersion: v1\ndata:\n  one: {{random:24}}\n  two: {{random:10}}==\nkind: Secret\n",
    "items:\n- data:\n    one: {{random:24}}\n  kind: Secret\n- kind: ConfigMap\n",
    "1\tkind: Secret\n2\tstringData:\n3\t  one: '{{random:24}}'\n4\t  two: |\n5\t    {{random:40}}\n",
    "--- /dev/null\n+++ b/db.yaml\n@@ -0,0 +1,3 @@\n+kind: Secret\n+data:\n+  one: {{random:24}}\n",
    "@@ -1,3 +1,3 @@\n data:\n-  one: {{random:24}}\n+  one: {{random:24}}\n kind: Secret\n",
    "7\t@@ -1,3 +0,0 @@\n8\t-kind: Secret\n9\t-data:\n10\t-  one: {{random:24}}\n",
    "k8s/db-1.yaml:2:kind: Secret\nk8s/db-1.yaml-3-data:\nk8s/db-1.yaml-4-  one: {{random:24}}\n",
    "my app/a.yml-data:\nmy app/a.yml-  one: {{random:24}}\nmy app/a.yml:kind: Secret\n",
    "C:\\a.yml:1:kind: Secret\nC:\\a.yml:2:data:\nC:\\a.yml:3:  one: {{random:24}}\n",
    '{\n  "data": {\n    "one": "{{random:24}}",\n    "two": "{{random:24}}"\n  },\n  "kind": "Secret"\n}',
    '{"apiVersion":"v1","data":{"one":"{{random:24}}","two":"{{random:24}}"},"kind":"Secret"}',
  ])("is masked in %j", (template) => {
    for (const { text, parts } of SEEDS.map((seed) => generate(template, seed))) {
      const masked = mask(text)
      for (const part of parts) for (const end of [part.slice(0, 8), part.slice(-8)]) assert.notInclude(masked, end)
      assert.strictEqual(mask(masked), masked)
    }
  })

  it("is missed in fewer than 1 of 100 random values of 16 characters", () => {
    const texts = Array.from({ length: 2000 }, (_, seed) => generate("CLIENT_SECRET={{random:16}}", seed).text)
    assert.isBelow(texts.filter((text) => mask(text) === text).length, 20)
  })

  it.each([
    "token = this.session.oauth2AccessToken",
    "secret = readSecretFromEnvironment",
    'token: "punctuation.definition.string.begin"',
    'passwordLabel: "login.form.passwordPlaceholder"',
    "secretName: shop-tls-{{lower:10}}",
    "TOKEN_ADDRESS=0x{{hex:40}}",
    "SECRET_ID={{random:24}}",
    "PUBLIC_KEY={{random:44}}",
    "#define CKF_TOKEN_PRESENT 0x000000E1UL",
    "ENV GPG_KEY {{hex:40}}",
    "PWD=/tmp/tmp.{{random:16}}",
    "tokenizer: {{random:24}}",
    "  SecretKit: {{hex:40}}\n  AppAuth: {{hex:40}}",
    '"src/token.rs":"{{hex:64}}"',
    '"token-types": "sha512-{{base64:86}}=="',
    "Revert the token {{hex:40}}",
    "key: {{hex:32}}",
    "cache-key-{{hex:32}}",
    "docker run -u 1000:1000 -p 8080:8080 app",
    "docker login --password-stdin registry1.internal",
    "mysql -u root -p shop_2024_test",
    "mkdir -p build2024/output",
    "date -u +%Y-%m-%dT%H:%M:%S.000Z",
    'curl -u "ci:$CI_PASSWORD" https://ci.internal',
    "8\t- name: TOKEN_ID\n9\t  value: {{random:20}}",
    "8\t  key: password\n9\t- name: REVISION\n10\t  value: {{hex:40}}",
    "  --password <password>  The password",
    "kind: ConfigMap\ndata:\n  revision: {{hex:40}}\n---\nkind: Secret\nmetadata:\n  uid: {{hex:32}}\n",
    "items:\n- data:\n    revision: {{hex:40}}\n  kind: ConfigMap\n- kind: Secret\n",
    "@@ -0,0 +1,5 @@\n+kind: Secret\n+---\n+kind: ConfigMap\n+data:\n+  revision: {{hex:40}}\n",
    "@@ -0,0 +1 @@\n+kind: Secret\n--- a/map.yml\n+++ b/map.yml\n@@ -1 +1,2 @@\n data:\n+  revision: {{hex:40}}\n",
    "a.yml:kind: Secret\nb.yml:data:\nb.yml:  revision: {{hex:40}}\n",
    "kind: Secret\ndata:\n  login: {{ .Values.login | b64enc }}\n",
  ])("is not seen in %j", (template) => {
    for (const { text } of SEEDS.map((seed) => generate(template, seed))) assert.strictEqual(mask(text), text)
  })

  it("is not seen in a lock file or in the source of Effect", () => {
    const source = join(ROOT, "node_modules/effect/src")
    const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".ts"))
    assert.isAbove(files.length, 100)
    for (const path of [join(ROOT, "package-lock.json"), ...files.map((name) => join(source, name))])
      assert.isEmpty(Shield.find(readFileSync(path, "utf8")), path)
  })

  it.each([
    "TOKEN=",
    "token-",
    "TOKEN\n- value: ",
    "key",
    "password ",
    " -u a:",
    "mysql -p",
    "kind: Secret\n",
    "a.yml:kind: Secret\n",
    '"data":{"kind":"Secret",',
    " ",
  ])("is found after a megabyte of %j", (piece) => {
    const { text, parts } = generate("API_TOKEN={{random:32}}")
    assert.notInclude(mask(`${piece.repeat(1_000_000 / piece.length)}\n${text}`).slice(-99), parts[0])
  })
})
