/** Storage and resources that are deleted at a provider. */
import * as CommandPattern from "../CommandPattern.ts"
import * as DestructiveMessages from "../messages/DestructiveMessages.ts"
import type { Rule } from "../Rule.ts"

const hosted = {
  class: "destructive",
  kind: "resource",
  advice: DestructiveMessages.resource,
  when: CommandPattern.isForReal,
} as const satisfies Partial<Rule>

export const rules: ReadonlyArray<Rule> = [
  {
    ...hosted,
    id: "cloud.storage",
    commands: `aws s3 rm --recursive; aws s3 rb; aws s3api delete-bucket|delete-objects; gsutil rb; gsutil rm -r|-R|-a
      gcloud storage rm -r|-R|--recursive; az storage ... delete-batch; az storage remove --recursive
      azcopy remove|rm --recursive; s3cmd|s5cmd|mc rb; s3cmd|mc rm|del -r|--recursive; rclone purge|delete !-n
      b2 delete-bucket; b2 bucket delete; b2 rm -r|--recursive; hdfs|hadoop dfs|fs -rm -r|-R; remove-s3bucket
      aws s3 sync --delete; rclone sync !-n; gsutil rsync -d !-n; gcloud storage rsync --delete-unmatched-destination-objects
      azcopy|az ... sync --delete-destination; mc mirror --remove; s3cmd sync --delete-removed; s5cmd|b2 sync --delete; dvc gc -c|--cloud`,
    docs: {
      about: "Deleting a bucket or a tree of objects in one, also by a sync that deletes what its source lacks",
      matches: ["aws --profile dev s3 rb s3://a --force", "gsutil -m rm -r gs://a", "rclone purge remote:a"],
      ignores: ["aws s3 rm s3://a/b.txt", "aws s3 rm s3://a --recursive --dryrun", "gsutil ls -r gs://a"],
    },
  },
  {
    ...hosted,
    id: "cloud.storage-wildcard",
    commands: "gsutil|s5cmd|s3cmd rm|del; gcloud storage rm",
    when: (command) =>
      CommandPattern.isForReal(command) && command.args.some(({ text }) => /^\w+:\/\/.*\/\*+$/.test(text)),
    docs: {
      about: "The same with a wildcard that takes every object",
      matches: ["gsutil rm 'gs://a/**'", "s5cmd rm 's3://a/logs/*'"],
      ignores: ["gsutil rm gs://a/b.txt", "gsutil rm 'gs://a/*.tmp'"],
    },
  },
  {
    ...hosted,
    id: "cloud.resource",
    commands: `aws ... terminate-instances|terminate-environment|purge-queue|schedule-key-deletion|batch-delete-image !help
      aws ... delete-db-*|delete-*cluster|delete-table|delete-stack|delete-volume|delete-*snapshot|delete-file-system !help
      aws ... delete-repository|delete-secret|delete-queue|delete-stream|delete-domain|delete-database|delete-log-group !help
      aws ... delete-function|delete-user-pool|delete-hosted-zone|delete-backup*|delete-replication-group|delete-vpc !help
      gcloud ... delete !config|help|list|read; az ... delete|purge !config|list|show|tail
      doctl|hcloud|scw|linode-cli|oci|openstack|civo ... delete
      bq rm; cbt deletetable|deleteallrows; eksctl|kops delete cluster; heroku apps:destroy|destroy|pg:reset|addons:destroy
      fly|flyctl destroy; fly|flyctl apps|volumes|volume|vol|postgres|mpg destroy|delete; firebase firestore:delete|database:remove
      wrangler delete; wrangler d1|queues|vectorize delete; wrangler r2|kv bucket|namespace delete; turso db destroy
      supabase|neon|neonctl|pscale|atlas|vercel project*|branch*|database*|cluster* delete|rm; railway delete
      railway volume delete; netlify sites:delete; gh|glab repo delete; vault kv destroy; vault secrets disable
      temporal operator namespace delete; snow object drop; databricks catalogs|schemas|tables|volumes delete
      remove-azresourcegroup|remove-azvm|remove-azstorageaccount|remove-azstoragecontainer|remove-azsqldatabase|remove-azdisk`,
    docs: {
      about: "Deleting databases, machines, clusters, projects and repositories at a provider",
      matches: [
        "aws rds delete-db-instance --db-instance-identifier a",
        "gcloud sql instances delete a",
        "az group delete -n a",
      ],
      ignores: ["aws sqs delete-message --receipt-handle a", "gcloud config configurations delete a", "az group list"],
    },
  },
  {
    ...hosted,
    id: "infrastructure.destroy",
    commands: `terraform|tofu|terragrunt|tf destroy; terraform|tofu|terragrunt|tf apply -destroy|--destroy
      terragrunt run-all|run destroy; terraform|tofu state rm; terraform|tofu workspace delete -force
      pulumi destroy|down !--preview-only; pulumi stack rm; cdk|cdktf|helmfile|copilot destroy; serverless|sls|sst remove
      sam|amplify delete; azd down`,
    docs: {
      about: "Tearing down what an infrastructure tool manages",
      matches: ["tofu -chdir=infra apply -destroy", "cdk destroy --all"],
      ignores: ["terraform plan -destroy", "pulumi destroy --preview-only", "terraform state list"],
    },
  },
]
