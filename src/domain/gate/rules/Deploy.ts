/** Deploys. Tools differ in what they do when no target is named, and the rules follow that. */
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Unknown from "../../shell/wrappers/Unknown.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Cluster from "../deploy/Cluster.ts"
import * as Stage from "../deploy/Stage.ts"
import * as OutwardMessages from "../messages/OutwardMessages.ts"
import type { Rule, Scene } from "../Rule.ts"

const stageOf = (command: Command.Command, scene: Scene): Stage.Stage =>
  Stage.of(command, scene, () => [Stage.workspaceOf(command, scene) ?? ""])

const unlessOther: NonNullable<Rule["when"]> = (command, scene) =>
  CommandPattern.isForReal(command) && stageOf(command, scene) !== "other"

/** The verb must not be a file that an unknown tool is merely given, as in `yamllint deploy prod.yml`. */
const deploysWithUnknownTool: NonNullable<Rule["when"]> = (command, scene) => {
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
const uploadsToProduction: NonNullable<Rule["when"]> = (command) => {
  const { operands } = Options.read(
    command.args,
    "-e -i -P --exclude --include --profile --region --acl --cache-control --content-type",
  )
  const remote = /^(?:\w+:\/\/[^/]+|[^/:]{2,}:)/.exec(operands.at(-1)?.text ?? "")?.[0]
  return remote !== undefined && CommandPattern.isForReal(command) && Stage.read([remote]) === "production"
}

export const rules: ReadonlyArray<Rule> = [
  {
    id: "outward.deploy",
    class: "outward",
    kind: "deploy",
    advice: OutwardMessages.deploy,
    commands: `fly|flyctl deploy !--build-only; fly|flyctl launch --now; wrangler deploy|publish|rollback|delete
      wrangler versions|triggers deploy; firebase deploy|hosting:clone|hosting:disable; vercel|vc promote|rollback|alias !ls|list
      railway up|redeploy|deploy; render deploys create; heroku container:release|releases:rollback|rollback|pipelines:promote
      kamal deploy|redeploy|rollback|setup; eb|deployctl|convex|encore|dokku|caprover|modal|cerebrium|vapor|mkdocs|docusaurus deploy
      mkdocs gh-deploy; gh-pages -d|--dist; surge * !list|whoami|login|logout; deno deploy; amplify publish|push; azd up|deploy
      supabase functions deploy; supabase db push !--local; shopify app deploy|release; shopify theme publish; cf push
      gcloud app|run|functions deploy; gcloud alpha|beta app|run|functions deploy; gcloud run jobs deploy
      gcloud ... services update-traffic|set-traffic|replace; gcloud deploy releases create|promote
      az webapp|functionapp|containerapp|staticwebapp|spring up|deploy; az containerapp update; func azure functionapp publish
      az webapp|functionapp deployment ... config-zip|swap; aws lambda update-function-code; aws ecs update-service|deploy
      aws deploy|apigateway create-deployment; aws elasticbeanstalk update-environment; aws amplify|apprunner start-deployment|start-job
      copilot deploy; copilot svc|job deploy; doctl apps create-deployment|create|update; nomad run; nomad job run
      docker stack deploy; publish-azwebapp; sanity|koyeb|hugo|zeabur|nixops|colmena|truss|bentoml deploy; doctl serverless deploy
      shopify theme push --live|--allow-live|--publish; mike deploy -p|--push; ghp-import -p|--push; quarto publish
      appcenter codepush release*|promote; shorebird release|patch; firebase appdistribution:distribute`,
    when: unlessOther,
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
    id: "outward.infrastructure",
    class: "outward",
    kind: "deploy",
    advice: OutwardMessages.infrastructure,
    commands: `terraform|tofu|terragrunt apply !-destroy; terragrunt run-all|run apply; pulumi up|update !--preview-only
      cdk|cdktf|sam deploy !--no-execute|--no-execute-changeset; sam sync
      aws cloudformation deploy|create-stack|update-stack|execute-change-set !--no-execute-changeset
      az deployment * create !-w; gcloud deployment-manager deployments create|update
      ansible-playbook * !-C|--check|--syntax-check|--list-*; new-azresourcegroupdeployment`,
    when: unlessOther,
    docs: {
      about: "`terraform apply` and its kin, unless the target reads as something other than production.",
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
    id: "outward.production",
    class: "outward",
    kind: "deploy",
    advice: OutwardMessages.deploy,
    commands: `vercel|vc --prod|--production|--target !build|ls|list|pull|env|logs|inspect|dev; netlify|ntl deploy
      serverless|sls|sst|chalice|arc|swa|dep|mina|nx|ng|waypoint|garden|devspace|okteto|bref deploy|remove|up
      zappa deploy|update|undeploy|rollback; cap|fab|mina ... deploy|deploy:rollback; wrangler pages deploy|publish
      terraform|tofu|terragrunt|pulumi|cdk|cdktf destroy|down; terragrunt run-all|run destroy; terraform|tofu apply -destroy
      argocd app sync|rollback; aws cloudformation delete-stack; gh workflow run; docker service update
      databricks bundle deploy|destroy; dbt run|build|seed|snapshot --target=*pr*d*|-t=*pr*d*; nixos-rebuild switch --target-host
      gcloud ... rolling-action start-update|replace|restart; aws sagemaker update-endpoint; aws autoscaling start-instance-refresh
      aws lambda update-alias|update-function-configuration; aws codepipeline start-pipeline-execution; copilot env deploy`,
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
    id: "outward.deploy-other",
    class: "outward",
    kind: "deploy",
    advice: OutwardMessages.deploy,
    commands: "* ... deploy|redeploy|promote",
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
    id: "outward.upload",
    class: "outward",
    kind: "deploy",
    advice: OutwardMessages.deploy,
    commands: "aws s3 sync|cp|mv; gsutil rsync|cp !-n; gcloud storage rsync|cp; rclone sync|copy !-n; rsync !-n; scp",
    when: uploadsToProduction,
    docs: {
      about: "Copying files to a host or a bucket that reads as production.",
      matches: ["aws s3 sync dist s3://shop-prod", "rsync -az dist/ deploy@prod.example.com:/var/www"],
      ignores: ["aws s3 sync s3://shop-prod/a dist", "scp prod:/var/log/a.log .", "rsync -a dist/ build/prod/"],
    },
  },
  {
    id: "outward.cluster",
    class: "outward",
    kind: "deploy",
    advice: OutwardMessages.cluster,
    commands: `kubectl|k|oc apply|create|replace|patch|delete|edit|scale|set|label|annotate|expose|autoscale|drain|cordon|uncordon|taint|run !view-last-applied
      kubectl|k|oc rollout restart|undo|pause|resume; kubectl argo rollouts promote|abort|undo|set
      helm install|upgrade|uninstall|delete|rollback; helmfile apply|sync|destroy; skaffold run|deploy|delete
      flux reconcile|bootstrap; kapp deploy|delete; istioctl install|upgrade; tk apply; kn service create|update|apply|delete
      oc start-build|new-app`,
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
