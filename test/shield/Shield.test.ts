import { createHash } from "node:crypto"
import { assert, describe, it } from "vitest"
import * as Placeholder from "../../src/domain/shield/Placeholder.ts"
import * as Shield from "../../src/domain/shield/Shield.ts"
import { decoys, samples } from "../fixtures/corpus/tokens.mjs"
import { seeded } from "../support/Seeded.ts"

const SEEDS = Array.from({ length: 40 }, (_, seed) => seed)
const tokenOf = (kind: string, seed = 1) => samples(seed).find((sample) => sample.kind === kind).token
const digest = (token: string) => createHash("sha256").update(token).digest("hex").slice(0, 12)
const mask = (text: string) => Shield.mask(text, "en")

describe("the shield", () => {
  it("removes exactly the token, in every format and setting", () => {
    for (const { kind, token, text } of SEEDS.flatMap(samples)) {
      const [before, after] = text.split(token)
      const masked = mask(text)
      assert.strictEqual(
        masked.replace(/\[[a-z-]+ removed/, "[removed"),
        `${before}[removed · sha256:${digest(token)}]${after}`,
        kind,
      )
      assert.strictEqual(mask(masked), masked, `${kind} is masked twice`)
    }
  })

  it("leaves every decoy alone", () => {
    for (const { kind, text } of SEEDS.flatMap(decoys)) assert.strictEqual(mask(text), text, kind)
  })

  it.each([
    "postgres://postgres:postgres@localhost:5432/app",
    "http://localhost:3000?email=dev@example.com",
    "const token = getAccessTokenV2FromStore3For4(user)",
    "secret: my-app-2-prod-3-database-4",
    '"nextPageToken": "Cg8a1Zx92kLm04PqRs7Tu5Vw"',
    "token: ${{ steps.login.outputs.token }}",
  ])("leaves %s alone", (text) => assert.strictEqual(mask(text), text))

  it("knows a secret of no known format by its name", () => {
    const secret = createHash("sha256").update("unknown format").digest("hex").slice(0, 32)
    for (const text of [
      `ACME_API_KEY=${secret}`,
      `{"clientSecret": "${secret}"}`,
      `Authorization: Bearer ${secret}\r\n`,
    ])
      assert.notInclude(mask(text), secret)
  })

  it("speaks German", () => {
    const token = tokenOf("github-classic")
    const masked = Shield.mask(token, "de")
    assert.strictEqual(masked, `[github-token entfernt · sha256:${digest(token)}]`)
    assert.deepStrictEqual(Placeholder.digestsIn(masked), [digest(token)])
  })

  it("finds a private key that is cut off, numbered or escaped", () => {
    const lines = tokenOf("pem-rsa").split("\n")
    const forms = [
      lines.slice(0, 5),
      lines.slice(-5),
      lines.map((line, index) => `${index + 1}\t${line}`),
      [JSON.stringify(lines.join("\n"))],
    ]
    for (const form of forms) {
      const masked = mask(`before\n${form.join("\n")}\nafter`)
      for (const line of lines.slice(1, -1)) assert.notInclude(masked, line)
      assert.match(masked, /^before\n.*private-key removed.*\nafter$/)
    }
  })

  it("masks every string of a result, but not the bytes of a picture", () => {
    const token = tokenOf("aws-access-key-id")
    const picture = { type: "image", source: { type: "base64", data: `/${token}/` } }
    const { value, removed } = Shield.redactJson([{ content: [{ text: token }], count: 2 }, picture], "en")
    assert.deepStrictEqual(value, [{ content: [{ text: mask(token) }], count: 2 }, picture])
    assert.deepStrictEqual(removed, [{ kind: "aws-key-id", digest: digest(token) }])
    assert.deepStrictEqual(Shield.maskJson({ [token]: "owner" }, "en"), { [mask(token)]: "owner" })
  })

  it("masks a token at any depth, in a result that can still be printed", () => {
    const token = tokenOf("npm")
    for (const [open, close] of [
      ["[", "]"],
      ['{"a":', "}"],
      ['{"base64":[', "]}"],
    ] as const)
      for (const depth of [1, 199, 200, 201, 100_000]) {
        const json = JSON.parse(`${open.repeat(depth)}["before","${token}",7]${close.repeat(depth)}`)
        const text = JSON.stringify(Shield.maskJson(json, "en"))
        assert.include(text, `"before","${mask(token)}",7`)
        assert.notInclude(text, token)
      }
  })

  it("gets through megabytes of near misses and still finds the token behind them", () => {
    const token = tokenOf("npm")
    const begin = tokenOf("pem-rsa").split("\n")[0]
    for (const piece of [
      "eyJ",
      "-eyJ",
      ".eyJ",
      "://a:",
      "://",
      "sk-",
      "token=",
      'token= "',
      "1",
      "A",
      "Bearer ",
      "secret_access_key ",
      begin,
      "\x1b[1;",
    ])
      assert.notInclude(mask(`${piece.repeat(2_000_000 / piece.length)} ${token}`).slice(-200), token)
  })

  it("never throws on spliced and damaged samples, and its findings are in order", () => {
    const random = seeded(3)
    const texts = [...samples(3), ...decoys(3)].map(({ text }) => text)
    for (let run = 0; run < 3000; run++) {
      const text = Array.from(
        { length: 4 },
        () => random.pick(texts).slice(random.below(80), random.below(400)) + random.noise(3),
      ).join("")
      const bounds = Shield.find(text).flatMap(({ start, end }) => [start, end])
      assert.deepStrictEqual(
        bounds,
        bounds.toSorted((one, other) => one - other),
      )
      assert.isAtMost(bounds.at(-1) ?? 0, text.length)
    }
  })
})
