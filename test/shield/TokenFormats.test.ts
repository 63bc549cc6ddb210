import { assert, describe, it } from "vitest"
import * as Shield from "../../src/domain/shield/Shield.ts"
import * as TokenFormats from "../../src/domain/shield/TokenFormats.ts"
import { generate } from "./Generate.ts"

const UUID = "{{hex:8}}-{{hex:4}}-{{hex:4}}-{{hex:4}}-{{hex:12}}"

/**
 * One example for each entry of the catalogue, in its order. It is tried with each of the entry's prefixes in place of
 * `%`. Where only a part is secret, « and » mark it.
 */
const EXAMPLES = [
  ["1password-secret-key", "%{{upper:6}}-{{upper:11}}-{{upper:5}}-{{upper:5}}-{{upper:5}}"],
  ["1password-token", "%{{base64:600}}=="],
  ["adobe-client-secret", "%{{random:32}}"],
  ["age-key", "%{{upper:58}}"],
  ["airtable-token", "%{{random:14}}.{{hex:64}}"],
  ["alibaba-key-id", "%{{random:20}}"],
  ["anthropic-key", "%api03-{{url:93}}AA"],
  ["artifactory-key", "%{{random:69}}"],
  ["artifactory-token", "%{{random:59}}"],
  ["atlassian-token", "%{{url:177}}={{hex:8}}"],
  ["authress-key", "%{{lower:12}}.{{lower:4}}.acc-{{lower:14}}.{{base64:64}}"],
  ["aws-bedrock-key", "%{{base64:128}}="],
  ["aws-bedrock-key", "%YmVkcm9jay5hbWF6b25hd3MuY29t{{base64:1400}}"],
  ["aws-key-id", "%{{base32:16}}"],
  ["aws-key-id", "%{{base32:17}}"],
  ["aws-session-token", "%X2Vj{{base64:4}}//////////wEa{{base64:800}}="],
  ["azure-client-secret", "{{random:3}}8%{{url:34}}"],
  ["azure-storage-key", "%«{{base64:86}}==»"],
  ["brevo-key", "%{{hex:64}}-{{random:16}}"],
  ["clickhouse-key", "%{{random:38}}"],
  ["clojars-token", "%{{hex:60}}"],
  ["cloudflare-origin-key", "%{{hex:24}}-{{hex:146}}"],
  ["databricks-token", "%{{hex:32}}-2"],
  ["defined-networking-key", "%{{base32:26}}-{{base32:52}}"],
  ["digitalocean-token", "%{{hex:64}}"],
  ["discord-webhook", "https://%api/webhooks/{{digits:18}}/«{{url:68}}»"],
  ["docker-token", "%{{url:27}}"],
  ["doppler-token", "%{{random:43}}"],
  ["dropbox-token", "%{{url:135}}"],
  ["duffel-token", "%{{url:43}}"],
  ["dynatrace-token", "%{{upper:24}}.{{upper:64}}"],
  ["easypost-key", "%{{random:54}}"],
  ["facebook-token", "%{{random:180}}"],
  ["flutterwave-key", "%{{hex:32}}-X"],
  ["fly-token", "%{{base64:600}}="],
  ["fly-token", "%{{url:43}}"],
  ["frameio-token", "%{{url:64}}"],
  ["github-token", "%{{random:36}}"],
  ["github-token", "%{{random:22}}_{{random:59}}"],
  ["gitlab-session", "%«{{hex:32}}»"],
  ["gitlab-token", "%{{url:20}}"],
  ["gocardless-token", "%{{url:40}}"],
  ["google-access-token", "%{{url:200}}"],
  ["google-api-key", "%{{url:35}}"],
  ["google-api-key", "%{{url:47}}"],
  ["google-oauth-secret", "%{{url:28}}"],
  ["grafana-token", "%{{random:32}}_{{hex:8}}"],
  ["grafana-token", "%{{random:110}}=="],
  ["groq-key", "%{{random:52}}"],
  ["harness-key", "%{{url:22}}.{{hex:24}}.{{random:20}}"],
  ["heroku-key", "%AA{{url:58}}"],
  ["huggingface-token", "%{{letters:34}}"],
  ["infracost-key", "%{{random:32}}"],
  ["intra42-secret", "%{{hex:64}}"],
  ["jwt", "eyJ{{url:33}}%{{url:120}}.{{url:43}}"],
  ["jwt", "%aGJHY2lPaU{{random:200}}="],
  ["linear-key", "%{{random:40}}"],
  ["lob-key", "%{{hex:35}}"],
  ["mailchimp-key", "{{hex:32}}%14"],
  ["mailgun-key", "%{{hex:32}}"],
  ["mapbox-token", "%{{url:70}}.{{url:22}}"],
  ["maxmind-key", "{{random:6}}_{{random:29}}%"],
  ["netlify-token", "%{{random:36}}"],
  ["new-relic-key", "%{{upper:27}}"],
  ["new-relic-key", "%{{url:32}}"],
  ["notion-token", "%{{digits:11}}{{random:35}}"],
  ["npm-token", "%{{random:36}}"],
  ["octopus-key", "%{{upper:26}}"],
  ["openai-key", "%{{url:74}}T3BlbkFJ{{url:74}}"],
  ["openai-key", "%{{random:20}}T3BlbkFJ{{random:20}}"],
  ["openrouter-key", "%{{hex:64}}"],
  ["openshift-token", "%{{url:43}}"],
  ["perplexity-key", "%{{random:48}}"],
  ["plaid-token", `%production-${UUID}`],
  ["planetscale-token", "%{{url:43}}"],
  ["postman-key", "%{{hex:24}}-{{hex:34}}"],
  ["prefect-key", "%{{random:36}}"],
  ["pulumi-token", "%{{hex:40}}"],
  ["pypi-token", "%IcHlwaS5vcmc{{url:150}}"],
  ["readme-key", "%{{lower:70}}"],
  ["replicate-token", "%{{random:37}}"],
  ["rubygems-key", "%{{hex:48}}"],
  ["scalingo-token", "%{{url:48}}"],
  ["sendgrid-key", "%{{url:22}}.{{url:43}}"],
  ["sentry-token", "%{{hex:64}}"],
  ["sentry-token", "%eyJpYXQiO{{base64:120}}=_{{base64:43}}"],
  ["settlemint-token", "%{{random:16}}"],
  ["shippo-token", "%{{hex:40}}"],
  ["shopify-token", "%{{hex:32}}"],
  ["slack-token", "%{{digits:12}}-{{digits:13}}-{{random:24}}"],
  ["slack-token", "%1-{{upper:164}}"],
  ["slack-token", "%{{random:30}}"],
  ["slack-webhook", "https://%services/«T{{upper:10}}/B{{upper:10}}/{{random:24}}»"],
  ["sonar-token", "%{{hex:40}}"],
  ["sourcegraph-token", "%{{hex:16}}_{{hex:40}}"],
  ["square-token", "%{{url:22}}"],
  ["square-token", "%l{{url:59}}"],
  ["stripe-key", "%{{random:24}}"],
  ["stripe-webhook-secret", "%{{random:32}}"],
  ["supabase-key", "%{{hex:40}}"],
  ["supabase-key", "%{{url:31}}"],
  ["tailscale-key", "%auth-{{random:12}}-{{random:32}}"],
  ["teams-webhook", `https://acme.webhook%«${UUID}@${UUID}/IncomingWebhook/{{hex:32}}/${UUID}»`],
  ["telegram-token", "{{digits:10}}%{{url:34}}"],
  ["terraform-token", "{{random:14}}%{{random:67}}"],
  ["twilio-key", "%{{hex:32}}"],
  ["typeform-token", "%{{random:44}}_{{random:14}}"],
  ["url-password", "postgres%app:«{{random:20}}»@db.internal"],
  ["vault-token", "%{{url:95}}"],
  ["vault-token", "%{{random:24}}"],
  ["xai-key", "%{{random:80}}"],
  ["yandex-key", "%{{url:36}}"],
  ["yandex-token", "%{{url:120}}.{{url:86}}"],
]

describe("the token catalogue", () => {
  it("has an example for each entry", () =>
    assert.deepStrictEqual(
      EXAMPLES.map(([kind]) => kind),
      TokenFormats.all.map(({ kind }) => kind),
    ))

  it.each(EXAMPLES.map((example, index) => [...example, index]))("finds a %s: %s", (kind, template, index) => {
    for (const prefix of TokenFormats.all[index].prefixes)
      for (const [seed, setting] of ["%", "rejected %, retrying", '{"out":"a\\n%"}', "\x1b[31m%\x1b[0m"].entries()) {
        const { text: example } = generate(template.replace("%", prefix), seed)
        const text = setting.replace("%", example.replace(/[«»]/g, ""))
        assert.deepStrictEqual(
          Shield.find(text).map((found) => [found.kind, text.slice(found.start, found.end)]),
          [[kind, /«(.*)»/.exec(example)?.[1] ?? example]],
          text,
        )
      }
  })

  it("finds nothing in 4 MB of base64, whole or in lines", () => {
    const { text } = generate("{{base64:4000000}}")
    assert.isEmpty(Shield.find(text))
    assert.isEmpty(Shield.find(text.replace(/.{76}/g, "$&\n")))
  })

  it("gets through a long run of any prefix", () => {
    const token = generate("npm_{{random:36}}").text
    for (const prefix of TokenFormats.all.flatMap(({ prefixes }) => prefixes))
      assert.notInclude(Shield.mask(`${prefix.repeat(50_000 / prefix.length)} ${token}`, "en").slice(-99), token)
  })
})
