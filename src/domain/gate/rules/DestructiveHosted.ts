/** Storage and resources that are deleted at a provider. */
import * as CommandPattern from "../CommandPattern.ts"
import * as Disposable from "../deploy/Disposable.ts"
import * as DestructiveMessages from "../messages/DestructiveMessages.ts"
import type { Rule } from "../Rule.ts"

const hosted = {
  class: "destructive",
  kind: "resource",
  advice: DestructiveMessages.resource,
  when: Disposable.isRealLoss,
} as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...hosted,
    id: "cloud.storage",
    commands: [
      { pattern: "aws s3 rm --recursive", matches: "aws s3 rm s3://shop --recursive" },
      { pattern: "aws s3 rb", matches: "aws s3 rb s3://shop" },
      { pattern: "aws s3api delete-bucket|delete-objects", matches: "aws s3api delete-bucket --bucket shop" },
      { pattern: "gsutil rb", matches: "gsutil rb gs://shop" },
      { pattern: "gsutil rm -r|-R|-a", matches: "gsutil rm -r gs://shop/logs" },
      { pattern: "gcloud storage rm -r|-R|--recursive", matches: "gcloud storage rm --recursive gs://shop" },
      { pattern: "az storage ... delete-batch", matches: "az storage blob delete-batch -s logs" },
      { pattern: "az storage remove --recursive", matches: "az storage remove -c logs --recursive" },
      { pattern: "azcopy remove|rm --recursive", matches: 'azcopy remove "$CONTAINER" --recursive' },
      { pattern: "s3cmd|s5cmd|mc rb", matches: "mc rb minio/shop" },
      { pattern: "s3cmd|mc rm|del -r|--recursive", matches: "s3cmd del --recursive s3://shop" },
      {
        pattern: "rclone purge|delete !-n",
        matches: "rclone purge remote:shop",
        ignores: "rclone purge remote:shop -n",
      },
      { pattern: "b2 delete-bucket", matches: "b2 delete-bucket shop" },
      { pattern: "b2 bucket delete", matches: "b2 bucket delete shop" },
      { pattern: "b2 rm -r|--recursive", matches: "b2 rm -r b2://shop" },
      { pattern: "hdfs|hadoop dfs|fs -rm -r|-R", matches: "hdfs dfs -rm -r /data" },
      { pattern: "remove-s3bucket", matches: ["PowerShell", "Remove-S3Bucket -BucketName shop"] },
      { pattern: "aws s3 sync --delete", matches: "aws s3 sync dist s3://shop --delete" },
      {
        pattern: "rclone sync !-n",
        matches: "rclone sync dist remote:shop",
        ignores: "rclone sync dist remote:shop -n",
      },
      {
        pattern: "gsutil rsync -d !-n",
        matches: "gsutil rsync -d dist gs://shop",
        ignores: "gsutil rsync -d -n dist gs://shop",
      },
      {
        pattern: "gcloud storage rsync --delete-unmatched-destination-objects",
        matches: "gcloud storage rsync dist gs://shop --delete-unmatched-destination-objects",
      },
      {
        pattern: "azcopy|az ... sync --delete-destination",
        matches: 'azcopy sync dist "$CONTAINER" --delete-destination=true',
      },
      { pattern: "mc mirror --remove", matches: "mc mirror --remove dist minio/shop" },
      { pattern: "s3cmd sync --delete-removed", matches: "s3cmd sync --delete-removed dist s3://shop" },
      { pattern: "s5cmd|b2 sync --delete", matches: "s5cmd sync --delete dist s3://shop" },
      { pattern: "dvc gc -c|--cloud", matches: "dvc gc --workspace --cloud" },
    ],
    docs: {
      about: "Deleting a bucket or a tree of objects in one, also by a sync that deletes what its source lacks",
      matches: ["aws --profile dev s3 rb s3://a --force", "gsutil -m rm -r gs://a", "rclone purge remote:a"],
      ignores: ["aws s3 rm s3://a/b.txt", "aws s3 rm s3://a --recursive --dryrun", "gsutil ls -r gs://a"],
    },
  },
  {
    ...hosted,
    id: "cloud.storage-wildcard",
    commands: [
      { pattern: "gsutil|s5cmd|s3cmd rm|del", matches: "s3cmd del 's3://shop/*'" },
      { pattern: "gcloud storage rm", matches: "gcloud storage rm 'gs://shop/**'" },
    ],
    when: (command) =>
      CommandPattern.isForReal(command) && command.args.some(({ text }) => /^\w+:\/\/.*\/\*+$/.test(text)),
    docs: {
      about: "Deleting every object in a bucket or folder with a wildcard",
      matches: ["gsutil rm 'gs://a/**'", "s5cmd rm 's3://a/logs/*'"],
      ignores: ["gsutil rm gs://a/b.txt", "gsutil rm 'gs://a/*.tmp'"],
    },
  },
  {
    ...hosted,
    id: "cloud.resource",
    commands: [
      {
        pattern:
          "aws ... terminate-instances|terminate-environment|purge-queue|schedule-key-deletion|batch-delete-image !help",
        matches: "aws ec2 terminate-instances",
        ignores: "aws ec2 terminate-instances help",
      },
      {
        pattern:
          "aws ... delete-db-*|delete-*cluster|delete-table|delete-stack|delete-volume|delete-*snapshot|delete-file-system !help",
        matches: "aws dynamodb delete-table",
        ignores: "aws dynamodb delete-table help",
      },
      {
        pattern:
          "aws ... delete-repository|delete-secret|delete-queue|delete-stream|delete-domain|delete-database|delete-log-group !help",
        matches: "aws ecr delete-repository",
        ignores: "aws ecr delete-repository help",
      },
      {
        pattern:
          "aws ... delete-function|delete-user-pool|delete-hosted-zone|delete-backup*|delete-recovery-point|delete-replication-group|delete-vpc !help",
        matches: "aws lambda delete-function",
        ignores: "aws lambda delete-function help",
      },
      {
        pattern: "gcloud ... delete !config|help|list|read",
        matches: "gcloud projects delete shop",
        ignores: "gcloud help projects delete",
      },
      {
        pattern: "az ... delete|purge !config|list|show|tail",
        matches: "az keyvault purge -n shop",
        ignores: "az config param-persist delete",
      },
      { pattern: "doctl|hcloud|scw|linode-cli|oci|openstack|civo ... delete", matches: "hcloud server delete web" },
      { pattern: "bq rm", matches: "bq rm shop.users" },
      { pattern: "cbt deletetable|deleteallrows", matches: "cbt deletetable events" },
      { pattern: "eksctl|kops delete cluster", matches: "eksctl delete cluster --name shop" },
      { pattern: "heroku apps:destroy|destroy|pg:reset|addons:destroy", matches: "heroku pg:reset -a shop" },
      { pattern: "fly|flyctl destroy", matches: "fly destroy shop" },
      {
        pattern: "fly|flyctl apps|volumes|volume|vol|postgres|mpg destroy|delete",
        matches: "fly volumes destroy vol_1",
      },
      { pattern: "firebase firestore:delete|database:remove", matches: "firebase firestore:delete users" },
      { pattern: "wrangler delete", matches: "wrangler delete" },
      { pattern: "wrangler d1|queues|vectorize delete", matches: "wrangler d1 delete shop" },
      { pattern: "wrangler r2|kv bucket|namespace delete", matches: "wrangler r2 bucket delete shop" },
      { pattern: "turso db destroy", matches: "turso db destroy shop" },
      {
        pattern: "supabase|neon|neonctl|pscale|atlas|vercel project*|branch*|database*|cluster* delete|rm",
        matches: "neonctl branches delete old",
      },
      { pattern: "railway delete", matches: "railway delete" },
      { pattern: "railway volume delete", matches: "railway volume delete" },
      { pattern: "netlify sites:delete", matches: "netlify sites:delete 42" },
      { pattern: "gh|glab repo delete", matches: "gh repo delete acme/app" },
      { pattern: "vault kv destroy", matches: "vault kv destroy -versions=1 secret/db" },
      { pattern: "vault secrets disable", matches: "vault secrets disable kv" },
      { pattern: "temporal operator namespace delete", matches: "temporal operator namespace delete shop" },
      { pattern: "snow object drop", matches: "snow object drop table users" },
      {
        pattern: "databricks catalogs|schemas|tables|volumes delete",
        matches: "databricks tables delete main.shop.users",
      },
      {
        pattern:
          "remove-azresourcegroup|remove-azvm|remove-azstorageaccount|remove-azstoragecontainer|remove-azsqldatabase|remove-azdisk",
        matches: ["PowerShell", "Remove-AzResourceGroup -Name shop"],
      },
    ],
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
    commands: [
      { pattern: "terraform|tofu|terragrunt destroy", matches: "terraform destroy" },
      { pattern: "terraform|tofu|terragrunt apply -destroy|--destroy", matches: "tofu apply -destroy" },
      { pattern: "terragrunt run-all|run destroy", matches: "terragrunt run-all destroy" },
      { pattern: "terraform|tofu state rm", matches: "terraform state rm aws_instance.web" },
      { pattern: "terraform|tofu workspace delete -force", matches: "terraform workspace delete -force old" },
      {
        pattern: "pulumi destroy|down !--preview-only",
        matches: "pulumi destroy",
        ignores: "pulumi destroy --preview-only",
      },
      { pattern: "pulumi stack rm", matches: "pulumi stack rm dev" },
      { pattern: "cdk|cdktf|helmfile|copilot destroy", matches: "cdk destroy" },
      { pattern: "serverless|sls|sst remove", matches: "serverless remove" },
      { pattern: "sam|amplify delete", matches: "sam delete" },
      { pattern: "azd down", matches: "azd down" },
    ],
    docs: {
      about: "Tearing down what an infrastructure tool manages",
      matches: ["tofu -chdir=infra apply -destroy", "cdk destroy --all"],
      ignores: ["terraform plan -destroy", "pulumi destroy --preview-only", "terraform state list"],
    },
  },
]
