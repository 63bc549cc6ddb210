/** Deploys. Without a named target, some tools change production and others make a preview, so the rules differ. */
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Unknown from "../../shell/wrappers/Unknown.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Cluster from "../deploy/Cluster.ts"
import * as Stage from "../deploy/Stage.ts"
import * as OutwardMessages from "../messages/OutwardMessages.ts"
import type { Condition, Rule, Scene } from "../Rule.ts"

const stageOf = (command: Command.Command, scene: Scene): Stage.Stage =>
  Stage.of(command, scene, () => [Stage.workspaceOf(command, scene) ?? ""])

const mayBeProduction: Condition = (command, scene) =>
  CommandPattern.isForReal(command) && stageOf(command, scene) !== "other"

/** The verb does not count if it is the name of an existing file, as in `yamllint deploy prod.yml`. */
const deploysWithUnknownTool: Condition = (command, scene) => {
  const { program, args, folder, isWrapper } = command
  const verb = args.slice(0, 2).find(({ text }) => Names.has("deploy redeploy promote", text))
  if (verb === undefined || isWrapper || scene.isWatched(program) || Unknown.isInert(program)) return false
  const path = Command.pathOf(verb, folder)
  return (
    !/^(fd|get|describe|logs?|show|list|status|help|-.*)$/.test(verb === args[0] ? program : (args[0]?.text ?? "")) &&
    CommandPattern.isForReal(command) &&
    stageOf(command, scene) === "production" &&
    (path === undefined || scene.facts.kind(path)._tag !== "Known")
  )
}

/** Only the destination counts: a copy from production changes nothing there. */
const uploadsToProduction: Condition = (command) => {
  const { operands } = Options.read(
    command.args,
    "-e -i -P --exclude --include --profile --region --acl --cache-control --content-type",
  )
  const remote = /^(?:\w+:\/\/[^/]+|[^/:]{2,}:)/.exec(operands.at(-1)?.text ?? "")?.[0]
  return remote !== undefined && CommandPattern.isForReal(command) && Stage.read([remote]) === "production"
}

const deploy = { class: "outward", kind: "deploy" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...deploy,
    id: "outward.deploy",
    advice: OutwardMessages.deploy,
    commands: [
      {
        pattern: "fly|flyctl deploy !--build-only",
        matches: "flyctl deploy -a shop",
        ignores: "flyctl deploy -a shop --build-only",
      },
      { pattern: "fly|flyctl launch --now", matches: "fly launch --now" },
      { pattern: "wrangler deploy|publish|rollback|delete", matches: "npx wrangler@3 deploy" },
      { pattern: "wrangler versions|triggers deploy", matches: "wrangler versions deploy" },
      { pattern: "firebase deploy|hosting:clone|hosting:disable", matches: "firebase deploy --only hosting" },
      {
        pattern: "vercel|vc promote|rollback|alias !ls|list",
        matches: "vercel alias set shop.vercel.app shop.com",
        ignores: "vercel alias ls",
      },
      { pattern: "railway up|redeploy|deploy", matches: "railway up" },
      { pattern: "render deploys create", matches: "render deploys create srv-1" },
      {
        pattern: "heroku container:release|releases:rollback|rollback|pipelines:promote",
        matches: "heroku container:release web",
      },
      { pattern: "kamal deploy|redeploy|rollback|setup", matches: "kamal redeploy" },
      {
        pattern: "eb|deployctl|convex|encore|dokku|caprover|modal|cerebrium|vapor|mkdocs|docusaurus deploy",
        matches: "npx convex deploy",
      },
      { pattern: "mkdocs gh-deploy", matches: "mkdocs gh-deploy" },
      { pattern: "gh-pages -d|--dist", matches: "npx gh-pages -d dist" },
      { pattern: "surge * !list|whoami|login|logout", matches: "surge dist", ignores: "surge whoami" },
      { pattern: "deno deploy", matches: "deno deploy" },
      { pattern: "amplify publish|push", matches: "amplify publish" },
      { pattern: "azd up|deploy", matches: "azd up" },
      { pattern: "supabase functions deploy", matches: "supabase functions deploy hello" },
      { pattern: "supabase db push !--local", matches: "supabase db push", ignores: "supabase db push --local" },
      { pattern: "shopify app deploy|release", matches: "shopify app deploy" },
      { pattern: "shopify theme publish", matches: "shopify theme publish" },
      { pattern: "cf push", matches: "cf push shop" },
      { pattern: "gcloud app|run|functions deploy", matches: "gcloud run deploy api" },
      { pattern: "gcloud alpha|beta app|run|functions deploy", matches: "gcloud beta functions deploy hello" },
      { pattern: "gcloud run jobs deploy", matches: "gcloud run jobs deploy mailer" },
      {
        pattern: "gcloud ... services update-traffic|set-traffic|replace",
        matches: "gcloud run services update-traffic api --to-latest",
      },
      { pattern: "gcloud deploy releases create|promote", matches: "gcloud deploy releases promote --release r1" },
      { pattern: "az webapp|functionapp|containerapp|staticwebapp|spring up|deploy", matches: "az webapp up -n shop" },
      { pattern: "az containerapp update", matches: "az containerapp update -n shop" },
      { pattern: "func azure functionapp publish", matches: "func azure functionapp publish shop" },
      {
        pattern: "az webapp|functionapp deployment ... config-zip|swap",
        matches: "az webapp deployment slot swap -n shop",
      },
      { pattern: "aws lambda update-function-code", matches: "aws lambda update-function-code --function-name api" },
      { pattern: "aws ecs update-service|deploy", matches: "aws ecs update-service --service api" },
      {
        pattern: "aws deploy|apigateway create-deployment",
        matches: "aws deploy create-deployment --application-name shop",
      },
      { pattern: "aws elasticbeanstalk update-environment", matches: "aws elasticbeanstalk update-environment" },
      { pattern: "aws amplify|apprunner start-deployment|start-job", matches: "aws amplify start-job --app-id 42" },
      { pattern: "copilot deploy", matches: "copilot deploy" },
      { pattern: "copilot svc|job deploy", matches: "copilot svc deploy -n api" },
      { pattern: "doctl apps create-deployment|create|update", matches: "doctl apps create-deployment 42" },
      { pattern: "nomad run", matches: "nomad run api.nomad" },
      { pattern: "nomad job run", matches: "nomad job run api.nomad" },
      { pattern: "docker stack deploy", matches: "docker stack deploy -c stack.yml shop" },
      { pattern: "publish-azwebapp", matches: ["PowerShell", "Publish-AzWebApp -Name shop"] },
      { pattern: "sanity|koyeb|hugo|zeabur|nixops|colmena|truss|bentoml deploy", matches: "hugo deploy" },
      { pattern: "doctl serverless deploy", matches: "doctl serverless deploy ." },
      { pattern: "shopify theme push --live|--allow-live|--publish", matches: "shopify theme push --allow-live" },
      { pattern: "mike deploy -p|--push", matches: "mike deploy --push 1.4" },
      { pattern: "ghp-import -p|--push", matches: "ghp-import -p site" },
      { pattern: "quarto publish", matches: "quarto publish gh-pages" },
      { pattern: "appcenter codepush release*|promote", matches: "appcenter codepush release-react -a acme/app" },
      { pattern: "shorebird release|patch", matches: "shorebird patch android" },
      { pattern: "firebase appdistribution:distribute", matches: "firebase appdistribution:distribute app.apk" },
    ],
    when: mayBeProduction,
    docs: {
      about:
        "A deploy with a tool that goes live by default, unless the target reads as something other than production.",
      matches: [
        "flyctl deploy -a shop",
        "npx wrangler@3 deploy",
        "gcloud run deploy api",
        "npx firebase-tools deploy",
        "kamal deploy",
      ],
      ignores: ["fly deploy -a shop-staging", "wrangler deploy --env dev", "wrangler dev", "fly status"],
    },
  },
  {
    ...deploy,
    id: "outward.infrastructure",
    advice: OutwardMessages.infrastructure,
    commands: [
      {
        pattern: "terraform|tofu|terragrunt apply !-destroy",
        matches: "terraform apply -auto-approve",
        ignores: "terraform apply -auto-approve -destroy",
      },
      { pattern: "terragrunt run-all|run apply", matches: "terragrunt run-all apply" },
      {
        pattern: "pulumi up|update !--preview-only",
        matches: "pulumi up --yes",
        ignores: "pulumi up --yes --preview-only",
      },
      {
        pattern: "cdk|cdktf|sam deploy !--no-execute|--no-execute-changeset",
        matches: "sam deploy",
        ignores: "sam deploy --no-execute-changeset",
      },
      { pattern: "sam sync", matches: "sam sync --stack-name shop" },
      {
        pattern: "aws cloudformation deploy|create-stack|update-stack|execute-change-set !--no-execute-changeset",
        matches: "aws cloudformation deploy --stack-name shop",
        ignores: "aws cloudformation deploy --stack-name shop --no-execute-changeset",
      },
      {
        pattern: "az deployment * create !-w",
        matches: "az deployment group create -g shop",
        ignores: "az deployment group create -g shop -w",
      },
      {
        pattern: "gcloud deployment-manager deployments create|update",
        matches: "gcloud deployment-manager deployments update shop",
      },
      {
        pattern: "ansible-playbook * !-C|--check|--syntax-check|--list-*",
        matches: "ansible-playbook site.yml",
        ignores: "ansible-playbook site.yml --syntax-check",
      },
      {
        pattern: "new-azresourcegroupdeployment",
        matches: ["PowerShell", "New-AzResourceGroupDeployment -ResourceGroupName shop"],
      },
    ],
    when: mayBeProduction,
    docs: {
      about: "`terraform apply` and similar commands, unless the target reads as something other than production.",
      matches: [
        "terraform apply",
        "tofu apply -var-file=prod.tfvars",
        "npx aws-cdk deploy --all",
        "pulumi up -s acme/eu",
      ],
      ignores: [
        "terraform plan",
        "cd envs/dev && terraform apply",
        "terraform workspace select staging && terraform apply",
        "ansible-playbook site.yml --check",
      ],
    },
  },
  {
    ...deploy,
    id: "outward.production",
    advice: OutwardMessages.deploy,
    commands: [
      {
        pattern: "vercel|vc --prod|--production|--target !build|ls|list|pull|env|logs|inspect|dev",
        matches: "vercel --prod",
        ignores: "vercel build --prod",
      },
      { pattern: "netlify|ntl deploy", matches: "netlify deploy --prod" },
      {
        pattern:
          "serverless|sls|sst|chalice|arc|swa|dep|mina|nx|ng|waypoint|garden|devspace|okteto|bref deploy|remove|up",
        matches: "sst deploy --stage production",
      },
      { pattern: "zappa deploy|update|undeploy|rollback", matches: "zappa update production" },
      { pattern: "cap|fab|mina ... deploy|deploy:rollback", matches: "cap production deploy:rollback" },
      { pattern: "wrangler pages deploy|publish", matches: "wrangler pages deploy dist --branch main" },
      { pattern: "terraform|tofu|terragrunt|pulumi|cdk|cdktf destroy|down", matches: "pulumi destroy -s prod" },
      { pattern: "terragrunt run-all|run destroy", matches: "cd envs/prod && terragrunt run-all destroy" },
      { pattern: "terraform|tofu apply -destroy", matches: "terraform apply -destroy -var-file=prod.tfvars" },
      { pattern: "hasura deploy", matches: "hasura deploy --endpoint https://prod.example.com" },
      { pattern: "hasura metadata|migrate|seed apply", matches: "hasura metadata apply --envfile prod.env" },
      { pattern: "argocd app sync|rollback", matches: "argocd app sync shop-prod" },
      { pattern: "aws cloudformation delete-stack", matches: "aws cloudformation delete-stack --stack-name shop-prod" },
      { pattern: "gh workflow run", matches: "gh workflow run deploy.yml -f environment=production" },
      { pattern: "docker service update", matches: "docker service update prod_api" },
      { pattern: "databricks bundle deploy|destroy", matches: "databricks bundle deploy -t prod" },
      { pattern: "dbt run|build|seed|snapshot --target=*pr*d*|-t=*pr*d*", matches: "dbt run --target prod" },
      { pattern: "nixos-rebuild switch --target-host", matches: "nixos-rebuild switch --target-host prod-1" },
      {
        pattern: "gcloud ... rolling-action start-update|replace|restart",
        matches: "gcloud compute instance-groups managed rolling-action restart web-prod",
      },
      { pattern: "aws sagemaker update-endpoint", matches: "aws sagemaker update-endpoint --endpoint-name rank-prod" },
      {
        pattern: "aws autoscaling start-instance-refresh",
        matches: "aws autoscaling start-instance-refresh --profile prod",
      },
      {
        pattern: "aws lambda update-alias|update-function-configuration",
        matches: "aws lambda update-alias --name prod",
      },
      {
        pattern: "aws codepipeline start-pipeline-execution",
        matches: "aws codepipeline start-pipeline-execution --name shop-prod",
      },
      { pattern: "copilot env deploy", matches: "copilot env deploy --name prod" },
    ],
    when: (command, scene) =>
      CommandPattern.isForReal(command) &&
      (stageOf(command, scene) === "production" ||
        (Names.has("netlify ntl", command.program) &&
          command.args.some(({ text }) => /^(-p|--prod-?if-?unlocked)$/i.test(text))) ||
        (command.program === "wrangler" &&
          /^(main|master|)$/.test(Options.find(command.args, "--branch")?.text ?? ""))),
    docs: {
      about: "A deploy or a teardown with a tool that defaults to a preview, when the target reads as production.",
      matches: [
        "vercel deploy --target=production",
        "ntl deploy -p",
        "sls deploy -s prod",
        "cap production deploy",
        "terraform destroy -var-file=prod.tfvars",
      ],
      ignores: [
        "vercel",
        "vercel build --prod",
        "sls deploy",
        "sst deploy --stage pre-prod",
        "wrangler pages deploy dist --branch fix",
      ],
    },
  },
  {
    ...deploy,
    id: "outward.deploy-other",
    advice: OutwardMessages.deploy,
    commands: [{ pattern: "* ... deploy|redeploy|promote", matches: "shipctl promote --env production" }],
    when: deploysWithUnknownTool,
    docs: {
      about: "`deploy` or `promote` with a tool that no rule names, when the target reads as production.",
      matches: ["forge deploy -e production", "sf project deploy start -o prod"],
      ignores: [
        "forge deploy -e staging",
        "echo deploy prod",
        "stern get deploy -n prod",
        "forge deploy -e prod --help",
      ],
    },
  },
  {
    ...deploy,
    id: "outward.upload",
    advice: OutwardMessages.deploy,
    commands: [
      { pattern: "aws s3 sync|cp|mv", matches: "aws s3 cp app.zip s3://shop-prod/" },
      {
        pattern: "gsutil rsync|cp !-n",
        matches: "gsutil rsync dist gs://shop-prod",
        ignores: "gsutil rsync -n dist gs://shop-prod",
      },
      { pattern: "gcloud storage rsync|cp", matches: "gcloud storage cp app.zip gs://shop-prod" },
      {
        pattern: "rclone sync|copy !-n",
        matches: "rclone copy dist prod:site",
        ignores: "rclone copy dist prod:site -n",
      },
      { pattern: "rsync !-n", matches: "rsync -a dist/ prod:/var/www", ignores: "rsync -a dist/ prod:/var/www -n" },
      { pattern: "scp", matches: "scp app.zip prod:/srv" },
    ],
    when: uploadsToProduction,
    docs: {
      about: "Copying files to a host or a bucket that reads as production.",
      matches: ["aws s3 sync dist s3://shop-prod", "rsync -az dist/ deploy@prod.example.com:/var/www"],
      ignores: ["aws s3 sync s3://shop-prod/a dist", "scp prod:/var/log/a.log .", "rsync -a dist/ build/prod/"],
    },
  },
  {
    ...deploy,
    id: "outward.cluster",
    advice: OutwardMessages.cluster,
    commands: [
      {
        pattern:
          "kubectl|k|oc apply|create|replace|patch|delete|edit|scale|set|label|annotate|expose|autoscale|drain|cordon|uncordon|taint|run !view-last-applied",
        matches: "kubectl -n prod apply -f api.yml",
        ignores: "kubectl -n prod apply view-last-applied deploy/api",
      },
      {
        pattern: "kubectl|k|oc rollout restart|undo|pause|resume",
        matches: "kubectl -n prod rollout restart deploy/api",
      },
      { pattern: "kubectl argo rollouts promote|abort|undo|set", matches: "kubectl argo rollouts promote api -n prod" },
      { pattern: "helm install|upgrade|uninstall|delete|rollback", matches: "helm upgrade api chart -n prod" },
      { pattern: "helmfile apply|sync|destroy", matches: "helmfile -e production apply" },
      { pattern: "skaffold run|deploy|delete", matches: "skaffold run -n prod" },
      { pattern: "flux reconcile|bootstrap", matches: "flux reconcile kustomization apps --context prod" },
      { pattern: "kapp deploy|delete", matches: "kapp deploy -a api -n prod" },
      { pattern: "istioctl install|upgrade", matches: "istioctl install --context prod" },
      { pattern: "tk apply", matches: "kubectx prod && tk apply environments/default" },
      { pattern: "kn service create|update|apply|delete", matches: "kn service update api -n prod" },
      { pattern: "oc start-build|new-app", matches: "oc start-build api -n prod" },
    ],
    when: (command, scene) => CommandPattern.isForReal(command) && Cluster.isProduction(command, scene),
    docs: {
      about: "A write with `kubectl` or `helm` when the context or namespace, given or current, reads as production.",
      matches: [
        "kubectl -nprod delete pod a",
        "helm rollback a --kube-context=eks-prd-1",
        "kubectx prod && kubectl scale deploy/a --replicas=0",
        "kubectl apply -k overlays/production",
      ],
      ignores: [
        "kubectl apply -f k8s/",
        "kubectl -n product-search apply -f a.yml",
        "kubectl -n prod rollout status deploy/a",
        "helm template . -n prod",
      ],
    },
  },
]
