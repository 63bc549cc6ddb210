/** Changes to a live system that are not a deploy: its settings, DNS, CDN, CI and database. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as DatabaseUrl from "../deploy/DatabaseUrl.ts"
import * as Host from "../deploy/Host.ts"
import * as LiveApi from "../deploy/LiveApi.ts"
import * as Stage from "../deploy/Stage.ts"
import * as Query from "../loss/Query.ts"
import * as LiveMessages from "../messages/LiveMessages.ts"
import * as Overlap from "../Overlap.ts"
import type { Condition, Rule, Scene } from "../Rule.ts"
import * as Deploy from "./Deploy.ts"
import * as DestructiveStores from "./DestructiveStores.ts"

const TARGET_OPTIONS = `-a -e -c -r -s --app --env --environment --stage --context --config --remote --project --profile --site
  --slot --target --service --name --resource-group --function-name --secret-id`

/** Only the words that choose a target count, since a setting's name or value may say `test` on any stage. */
const targetsOf = (command: Command): ReadonlyArray<string> => [
  ...Word.texts(Options.values(Options.read(command.args, TARGET_OPTIONS), TARGET_OPTIONS)),
  ...Word.texts(command.args).filter((text) => /^(--)?(production|preview|development|local)$|^\/[\w/-]+$/.test(text)),
  ...Stage.variablesOf(command),
]

const isEmulated = ({ args }: Command): boolean =>
  args.some(({ text }) => /\/\/(localhost|127\.0\.0\.1):4566/.test(text))

const mayBeLive: Condition = (command, scene) =>
  CommandPattern.isForReal(command) &&
  Stage.read(targetsOf(command)) !== "other" &&
  !isEmulated(command) &&
  !command.args.some(({ text }) => text === "help") &&
  !Overlap.isCovered(Deploy.rules, command, scene) &&
  !DestructiveStores.isHeldByName(command, scene)

const isDeployWord = Names.oneOf(
  "deploy deploys deployment deployments redeploy release publish promote rollout rollback ship cd",
)

const isDeployWorkflow = (words: ReadonlyArray<string>): boolean => {
  const stage = Stage.read(words)
  const tokens = words.flatMap(Stage.tokens)
  const isTrial =
    words.some((word) => /dry[-_]?run"?[=:] ?"?true/i.test(word)) || tokens.some(Names.oneOf("check lint notes"))
  return !isTrial && (stage === "production" || (stage === "unstated" && tokens.some(isDeployWord)))
}

/** The branch and the repository do not say what a workflow does. */
const workflowWords = ({ args }: Command): ReadonlyArray<string> => {
  const isAside = Names.oneOf("-r -R -b --ref --repo --branch")
  return Word.texts(args).filter((text, index) => !text.startsWith("-") && !isAside(args[index - 1]?.text))
}

const CONNECTION = /^(\w+_URL|PG(HOST|DATABASE|SERVICE)|DB_(HOST|DATABASE)|NODE_ENV)$/

/** A runner such as `railway run -e production` or `dotenv -e .env.prod` hands its command the connection. */
const runnerArguments = (command: Command, { flow }: Scene): ReadonlyArray<string> => {
  const isRunner = Names.oneOf("railway doppler infisical dotenv dotenvx env-cmd op")
  const runner = flow.before(command).find(({ program }) => isRunner(program) && command.via.includes(program))
  return Word.texts(runner?.args ?? []).filter((text) => !/\s/.test(text))
}

/** A database is live if it is on a live host, if its provider's tool calls it remote, or if the line or its URL says production. */
const usesLiveDatabase = (command: Command, scene: Scene): boolean => {
  const { program, args, environment, via } = command
  const host = Host.of(command)
  if (host !== undefined) return Host.isLive(host, scene)
  const stage = Stage.read([
    ...Word.texts(args).filter((text) => !/\s|\.(sql|db|sqlite3?)$/.test(text)),
    ...[...environment].flatMap(([name, value]) => (CONNECTION.test(name) ? [value?.text ?? ""] : [])),
    ...Stage.variablesOf(command),
    ...via,
    ...runnerArguments(command, scene),
  ])
  const isHosted = program === "heroku" || args.some(({ text }) => Names.has("--remote --linked", text))
  return stage === "production" || (isHosted && stage === "unstated") || DatabaseUrl.isProduction(command, scene)
}

const changesLiveDatabase: Condition = (command, scene) =>
  CommandPattern.isForReal(command) &&
  usesLiveDatabase(command, scene) &&
  !DestructiveStores.isHeldByName(command, scene)

const live = { class: "outward", kind: "deploy" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...live,
    id: "outward.settings",
    advice: LiveMessages.settings,
    commands: [
      { pattern: "vercel|vc env add|rm|remove|update", matches: "vercel env rm PAYMENT_URL production" },
      { pattern: "vercel|vc remove|rm|redeploy", matches: "vercel remove shop" },
      {
        pattern: "netlify|ntl env:set|env:unset|env:import|env:clone|env:delete",
        matches: "netlify env:set API_URL https://shop.com",
      },
      {
        pattern:
          "heroku config:set|config:unset|config:add|config:remove|ps:scale|ps:restart|ps:stop|ps:resize|restart|scale|maintenance:on|maintenance:off|addons:create|pg:promote",
        matches: "heroku config:set A=b",
      },
      {
        pattern: "dokku config:set|config:unset|ps:restart|ps:rebuild|ps:stop|ps:scale",
        matches: "dokku config:set shop A=b",
      },
      { pattern: "fly|flyctl secrets set|unset|import|deploy", matches: "fly secrets set A=b" },
      { pattern: "fly|flyctl scale count|vm|memory", matches: "fly scale count 0" },
      {
        pattern: "fly|flyctl apps|machine|machines|m restart|stop|update|destroy|kill",
        matches: "fly apps restart shop",
      },
      { pattern: "wrangler secret put|delete|bulk", matches: "wrangler secret put API_URL" },
      { pattern: "wrangler pages|versions secret put|delete|bulk", matches: "wrangler pages secret put API_URL" },
      { pattern: "wrangler kv*|r2 ... put|delete --remote", matches: "wrangler kv key put banner on --remote" },
      { pattern: "railway variables|variable|vars --set", matches: "railway variables --set A=b" },
      { pattern: "railway variables|variable|vars set|delete", matches: "railway variable set A=b" },
      { pattern: "railway down|restart", matches: "railway down" },
      { pattern: "supabase secrets set|unset", matches: "supabase secrets set A=b" },
      { pattern: "supabase config push", matches: "supabase config push" },
      {
        pattern:
          "firebase functions:config:set|functions:config:unset|functions:secrets:set|functions:secrets:destroy|functions:delete|remoteconfig:rollback|database:set",
        matches: "firebase functions:config:set a.b=c",
      },
      { pattern: "convex env set|remove --prod", matches: "convex env set A b --prod" },
      {
        pattern: "doctl compute droplet-action reboot|shutdown|power-*|resize|rebuild|restore",
        matches: "doctl compute droplet-action reboot 42",
      },
      {
        pattern: "hcloud server reboot|reset|shutdown|poweroff|rebuild|change-type",
        matches: "hcloud server reboot web",
      },
      { pattern: "stripe ... create|update|delete|cancel --live", matches: "stripe prices update price_1 --live" },
      {
        pattern: "aws ssm send-command --parameters=*restart*|--parameters=*reload*|--parameters=*deploy*",
        matches: "aws ssm send-command --parameters commands='systemctl restart shop'",
      },
      { pattern: "eb setenv|scale|swap|restart", matches: "eb setenv A=b" },
      {
        pattern: "kamal app|proxy|accessory|env boot|reboot|start|stop|restart|remove|push",
        matches: "kamal app stop",
      },
      { pattern: "pm2 deploy", matches: "pm2 deploy production" },
      {
        pattern: "doppler secrets set|delete|upload --config=pr*d*|-c=pr*d*",
        matches: "doppler secrets set A=b --config prd",
      },
      { pattern: "aws ssm put-parameter|delete-parameter*", matches: "aws ssm put-parameter --name /shop/url" },
      {
        pattern: "aws secretsmanager put-secret-value|update-secret|rotate-secret",
        matches: "aws secretsmanager rotate-secret --secret-id shop",
      },
      {
        pattern: "aws lambda update-function-configuration",
        matches: "aws lambda update-function-configuration --function-name api",
      },
      {
        pattern:
          "aws ec2|rds|elbv2|elasticache stop-*|reboot-*|modify-*|authorize-security-group-*|revoke-security-group-*",
        matches: "aws ec2 reboot-instances",
      },
      {
        pattern: "aws s3api put-bucket-*|delete-bucket-*|put-public-access-block",
        matches: "aws s3api put-bucket-policy --bucket shop",
      },
      {
        pattern: "aws amplify|apigateway|apigatewayv2|cognito-idp|wafv2 update-*",
        matches: "aws amplify update-app --app-id 42",
      },
      { pattern: "gcloud run services|jobs update", matches: "gcloud run services update api --set-env-vars A=b" },
      { pattern: "gcloud compute|sql instances stop|reset|restart|patch", matches: "gcloud sql instances patch shop" },
      { pattern: "gcloud compute firewall-rules create|update", matches: "gcloud compute firewall-rules update web" },
      {
        pattern: "gcloud secrets versions add|disable|destroy",
        matches: "gcloud secrets versions disable 3 --secret shop",
      },
      {
        pattern: "az webapp|functionapp|containerapp|staticwebapp|vm ... set|restart|stop|deallocate",
        matches: "az webapp config appsettings set -n shop",
      },
    ],
    when: mayBeLive,
    docs: {
      about:
        "Changing the variables, secrets, size or state of a hosted app, unless the target reads as something other than production.",
      matches: ["vercel env add TEST_MODE production", "heroku config:set MODE=test -a shop"],
      ignores: ["vercel env add API_URL preview", "heroku config:set A=b -a shop-staging", "fly secrets list"],
    },
  },
  {
    ...live,
    id: "outward.dns",
    advice: LiveMessages.dns,
    commands: [
      {
        pattern: "vercel|vc domains|domain|dns|certs add|rm|remove|move|import|buy|transfer-in",
        matches: "vercel dns add shop.com www A 203.0.113.7",
      },
      { pattern: "vercel|vc cache purge|invalidate|dangerously-delete", matches: "vercel cache purge" },
      {
        pattern:
          "heroku|dokku domains:add|domains:remove|domains:clear|domains:set|certs:add|certs:remove|certs:update",
        matches: "heroku domains:add shop.com",
      },
      { pattern: "fly|flyctl certs|ips add|create|remove|delete|release", matches: "fly certs add shop.com" },
      {
        pattern: "aws route53|route53domains change-*|update-*|delete-*|transfer-*",
        matches: "aws route53 change-resource-record-sets",
      },
      {
        pattern: "aws cloudfront update-*|delete-*|create-invalidation|publish-function|associate-alias",
        matches: "aws cloudfront create-invalidation --paths /a",
      },
      { pattern: "gcloud dns ... create|update|import|execute", matches: "gcloud dns record-sets update shop.com" },
      {
        pattern: "gcloud compute url-maps invalidate-cdn-cache|import",
        matches: "gcloud compute url-maps invalidate-cdn-cache shop",
      },
      {
        pattern: "az network dns ... create|update|add-record|remove-record|set-record|import",
        matches: "az network dns record-set a add-record -z shop.com",
      },
      { pattern: "az cdn|afd ... update|create", matches: "az cdn endpoint update -n shop" },
      {
        pattern: "doctl compute domain|cdn ... create|update|flush",
        matches: "doctl compute domain records update shop.com",
      },
      {
        pattern: "flarectl|cfcli ... create*|update|delete|purge|add|edit|rm",
        matches: "flarectl dns create --zone shop.com",
      },
      { pattern: "cli53 rrcreate|rrdelete|rrpurge|import", matches: "cli53 rrcreate shop.com www" },
      { pattern: "cloudflared tunnel route dns", matches: "cloudflared tunnel route dns shop shop.com" },
      { pattern: "dnscontrol push", matches: "dnscontrol push" },
      { pattern: "octodns-sync --doit", matches: "octodns-sync --config-file dns.yml --doit" },
      { pattern: "nsupdate", matches: "nsupdate changes.txt" },
      { pattern: "fastly purge", matches: "fastly purge --all" },
      {
        pattern: "fastly ... activate|deactivate|publish|deploy",
        matches: "fastly service-version activate --version 3",
      },
      { pattern: "akamai purge invalidate|delete", matches: "akamai purge invalidate https://shop.com/" },
    ],
    when: mayBeLive,
    docs: {
      about: "Changing DNS records, domains, certificates or a CDN, and purging a CDN.",
      matches: ["vercel domains rm shop.example.test --yes"],
      ignores: ["vercel domains ls", "aws route53 list-hosted-zones", "dnscontrol preview"],
    },
  },
  {
    ...live,
    id: "outward.ci-settings",
    advice: LiveMessages.ci,
    commands: [
      { pattern: "gh secret|variable set|delete|remove", matches: "gh secret set DEPLOY_HOST" },
      { pattern: "glab variable set|update|delete", matches: "glab variable set DEPLOY_HOST web1" },
      { pattern: "gh workflow disable|enable", matches: "gh workflow disable ci.yml" },
      { pattern: "gh repo edit --default-branch", matches: "gh repo edit --default-branch dev" },
      { pattern: "gh repo deploy-key add|delete", matches: "gh repo deploy-key add key.pub" },
      {
        pattern: "circleci context store-secret|remove-secret|delete",
        matches: "circleci context remove-secret github acme shop URL",
      },
      { pattern: "travis env set|unset|clear", matches: "travis env set URL a" },
      {
        pattern: "az pipelines variable|variable-group ... create|update",
        matches: "az pipelines variable update --name URL",
      },
      {
        pattern: "eas secret:create|secret:delete|secret:push|env:create|env:update|env:delete|env:push",
        matches: "eas env:update",
      },
    ],
    when: mayBeLive,
    docs: {
      about: "Changing the secrets, variables or workflows of a CI service.",
      matches: ["gh secret set TEST_TOKEN < token.txt", "gh variable set URL --env production"],
      ignores: ["gh secret list", "gh secret set URL --env staging"],
    },
  },
  {
    ...live,
    id: "outward.settings-api",
    advice: LiveMessages.api,
    commands: [
      { pattern: "gh|glab|hub|tea api", matches: "gh api -X PUT repos/a/b/actions/secrets/URL" },
      {
        pattern: "curl|wget|http|https|xh|invoke-restmethod|invoke-webrequest",
        matches: "curl -X POST https://api.cloudflare.com/client/v4/zones/1/purge_cache",
      },
    ],
    when: (command, scene) => LiveApi.changesSettings(command) && !DestructiveStores.isHeldByName(command, scene),
    docs: {
      about:
        "A writing request to a hosting, DNS or CDN provider, to a live site's admin API, or to a repository's settings.",
      matches: ["glab api --method DELETE projects/42", "curl -d @post.json https://shop.com/wp-json/wp/v2/posts/1"],
      ignores: [
        "curl https://api.cloudflare.com/client/v4/zones",
        "gh api repos/a/b/issues -f title=Bug",
        "curl -X POST localhost:8080/wp-json/wp/v2/posts",
      ],
    },
  },
  {
    ...live,
    id: "outward.workflow",
    advice: LiveMessages.workflow,
    commands: [
      { pattern: "gh workflow run", matches: "gh workflow run deploy.yml" },
      { pattern: "glab ci|pipeline run|trigger", matches: "glab ci trigger deploy" },
      { pattern: "az pipelines run", matches: "az pipelines run --name release" },
      { pattern: "gcloud builds triggers run", matches: "gcloud builds triggers run deploy-api" },
    ],
    when: (command, scene) =>
      isDeployWorkflow(workflowWords(command)) && !Overlap.isCovered(Deploy.rules, command, scene),
    docs: {
      about:
        "Starting a workflow that is named for deploying or releasing, unless it reads as something other than production.",
      matches: ["gh workflow run 'Publish image' -r dev"],
      ignores: ["gh workflow run ci.yml -r release/1", "gh workflow run deploy.yml -f environment=staging"],
    },
  },
  {
    ...live,
    id: "outward.workflow-api",
    advice: LiveMessages.workflow,
    commands: [
      {
        pattern: "gh|glab|hub|tea api",
        matches: "gh api repos/a/b/actions/workflows/deploy.yml/dispatches -f ref=main",
      },
      {
        pattern: "curl|wget|http|https|xh|invoke-restmethod|invoke-webrequest",
        matches: "curl -X POST https://ci.shop.com/job/deploy/build",
      },
    ],
    when: (command) => isDeployWorkflow(LiveApi.startedWorkflow(command)),
    docs: {
      about: "Starting such a workflow through an API.",
      matches: ["gh api repos/a/b/dispatches -f event_type=deploy"],
      ignores: ["gh api repos/a/b/actions/workflows/ci.yml/dispatches -f ref=main", "gh api repos/a/b/deployments"],
    },
  },
  {
    ...live,
    id: "outward.migration",
    advice: LiveMessages.database,
    commands: [
      {
        pattern: "prisma|drizzle-kit ... deploy|dev|push|migrate|seed !status|diff",
        matches: "DATABASE_URL=$PROD_URL prisma db push",
        ignores: "DATABASE_URL=$PROD_URL prisma migrate status",
      },
      {
        pattern: "rails|rake db:migrate|db:rollback|db:seed|db:prepare",
        matches: "RAILS_ENV=production rails db:migrate",
      },
      {
        pattern: "manage.py|django-admin migrate|loaddata !--plan|--check",
        matches: "ssh web1 python manage.py migrate",
        ignores: "ssh web1 python manage.py migrate --plan",
      },
      {
        pattern: "artisan|console migrate|migrate:rollback|db:seed|doctrine:migrations:migrate !--pretend",
        matches: "php artisan migrate --env=production",
        ignores: "php artisan migrate --env=production --pretend",
      },
      {
        pattern: "alembic upgrade|downgrade !--sql",
        matches: "ssh web1 alembic upgrade head",
        ignores: "ssh web1 alembic upgrade head --sql",
      },
      {
        pattern:
          "knex|sequelize|sequelize-cli|typeorm|mix ... migrate:latest|migrate:rollback|db:migrate|migration:run|migration:revert|schema:sync|ecto.migrate",
        matches: "knex migrate:latest --env production",
      },
      {
        pattern: "flyway|liquibase|dbmate|goose|migrate ... migrate|update|up|down|rollback",
        matches: "dbmate --env PROD_URL up",
      },
      { pattern: "wrangler d1 migrations apply", matches: "wrangler d1 migrations apply shop --remote" },
      { pattern: "supabase migration up|repair", matches: "supabase migration up --linked" },
    ],
    when: changesLiveDatabase,
    docs: {
      about: "Migrating a database that is on a live host or reads as production.",
      matches: ["heroku run rails db:migrate -a shop"],
      ignores: ["rails db:migrate", "prisma migrate deploy", "wrangler d1 migrations apply shop --local"],
    },
  },
  {
    ...live,
    id: "outward.sql",
    advice: LiveMessages.database,
    commands: [
      {
        pattern: "psql|mysql|mariadb|sqlite3|sqlcmd|clickhouse-client",
        matches: "psql -h prod-db -c 'UPDATE users SET admin = true WHERE id = 1'",
      },
      { pattern: "wp ... db query", matches: "wp @production db query 'DELETE FROM wp_posts WHERE ID = 1'" },
      {
        pattern: "wrangler d1 execute",
        matches: "wrangler d1 execute shop --remote --command 'INSERT INTO a VALUES (1)'",
      },
      { pattern: "heroku pg:psql", matches: "heroku pg:psql -c 'ALTER TABLE a ADD b int'" },
    ],
    when: (command, scene) => changesLiveDatabase(command, scene) && Query.writes(command, scene),
    docs: {
      about: "SQL that changes rows, the schema or rights in such a database.",
      matches: [`ssh web1 "mysql shop -e 'DELETE FROM carts WHERE id = 1'"`],
      ignores: ["psql -h prod-db -c 'SELECT 1'", "psql shop -c 'INSERT INTO a VALUES (1)'"],
    },
  },
]
