/** Tools that print a secret when asked. */
import * as Options from "../../shell/Options.ts"
import * as SecretMessages from "../messages/SecretMessages.ts"
import type { Rule } from "../Rule.ts"
import * as FilteredOutput from "../secret/FilteredOutput.ts"

export const rules: ReadonlyArray<Rule> = [
  {
    id: "secret.store",
    class: "secret",
    kind: "secret-store",
    advice: SecretMessages.store,
    commands: [
      { pattern: "gh|glab auth token", matches: "gh auth token" },
      { pattern: "gh|glab auth status -t|--show-token", matches: "gh auth status --show-token" },
      { pattern: "gh|glab config get oauth_token|token", matches: "gh config get -h github.com oauth_token" },
      { pattern: "glab variable get|export", matches: "glab variable get DEPLOY_KEY" },
      { pattern: "git credential fill", matches: "git credential fill" },
      { pattern: "git credential-* get", matches: "git credential-store get" },
      { pattern: "docker-credential-* get", matches: "docker-credential-desktop get" },
      {
        pattern: "aws secretsmanager get-secret-value|batch-get-secret-value",
        matches: "aws secretsmanager get-secret-value --secret-id db",
      },
      {
        pattern: "aws ssm get-parameter* --with-decryption",
        matches: "aws ssm get-parameters-by-path --path /app --with-decryption",
      },
      { pattern: "aws ecr|ecr-public get-login*", matches: "aws ecr get-login-password" },
      {
        pattern: "aws ecr|codeartifact get-authorization-token",
        matches: "aws codeartifact get-authorization-token --domain acme",
      },
      { pattern: "aws configure export-credentials", matches: "aws configure export-credentials" },
      { pattern: "aws configure get *secret*|*token*", matches: "aws configure get aws_secret_access_key" },
      {
        pattern: "aws sts get-session-token|assume-role*|get-federation-token",
        matches: 'aws sts assume-role --role-arn "$ROLE"',
      },
      { pattern: "aws kms decrypt", matches: "aws kms decrypt --ciphertext-blob fileb://blob" },
      { pattern: "aws iam create-access-key", matches: "aws iam create-access-key --user-name ci" },
      { pattern: "aws eks get-token", matches: "aws eks get-token --cluster-name shop" },
      { pattern: "aws rds generate-db-auth-token", matches: "aws rds generate-db-auth-token --hostname db" },
      { pattern: "aws sso get-role-credentials", matches: "aws sso get-role-credentials --role-name dev" },
      { pattern: "aws-vault export", matches: "aws-vault export work" },
      {
        pattern: "gcloud ... print-access-token|print-identity-token|print-refresh-token",
        matches: "gcloud auth application-default print-access-token",
      },
      { pattern: "gcloud ... secrets versions access", matches: "gcloud secrets versions access latest --secret db" },
      { pattern: "gcloud ... api-keys get-key-string", matches: "gcloud services api-keys get-key-string maps" },
      { pattern: "az keyvault secret show", matches: "az keyvault secret show -n db" },
      { pattern: "az account get-access-token", matches: "az account get-access-token" },
      { pattern: "az acr credential show", matches: "az acr credential show -n acme" },
      { pattern: "az ad sp create-for-rbac", matches: "az ad sp create-for-rbac -n ci" },
      { pattern: "az ad sp|app credential reset", matches: "az ad app credential reset --id 42" },
      { pattern: "az ... keys list", matches: "az storage account keys list -n acme" },
      {
        pattern: "az ... show-connection-string|list-keys|list-publishing-*",
        matches: "az storage account show-connection-string -n acme",
      },
      {
        pattern: "az webapp|functionapp config appsettings list",
        matches: "az webapp config appsettings list -n shop",
      },
      { pattern: "az acr login --expose-token", matches: "az acr login -n acme --expose-token" },
      { pattern: "vault|bao kv get", matches: "vault kv get secret/db" },
      { pattern: "vault|bao read !sys/*", matches: "vault read database/creds/app", ignores: "vault read sys/health" },
      { pattern: "vault|bao print token", matches: "vault print token" },
      { pattern: "vault|bao token create|lookup", matches: "bao token create -ttl=1h" },
      {
        pattern: "op read !-o|--out-file",
        matches: "op read op://dev/db/password",
        ignores: "op read op://dev/db/password --out-file db.txt",
      },
      { pattern: "op item get --reveal|--fields|--field|--otp|--format", matches: "op item get db --reveal" },
      { pattern: "op document get", matches: "op document get kubeconfig" },
      {
        pattern: "op inject !-o|--out-file",
        matches: "op inject -i config.tpl",
        ignores: "op inject -i config.tpl -o config.yml",
      },
      { pattern: "bw get password|item|totp|notes", matches: "bw get password github" },
      { pattern: "bw list items", matches: "bw list items --search db" },
      { pattern: "bw export --raw", matches: "bw export --raw" },
      { pattern: "bws secret get|list", matches: "bws secret list" },
      { pattern: "lpass show", matches: "lpass show github" },
      { pattern: "rbw get", matches: "rbw get github" },
      { pattern: "pass|gopass show|otp !-c", matches: "pass show github", ignores: "pass show github -c" },
      { pattern: "pass */* !-c", matches: "pass work/github", ignores: "pass work/github -c" },
      { pattern: "keyring get", matches: "keyring get pypi dev" },
      { pattern: "secret-tool lookup|search", matches: "secret-tool lookup service github" },
      { pattern: "keepassxc-cli show", matches: "keepassxc-cli show vault.kdbx github" },
      {
        pattern: "security find-generic-password|find-internet-password -w|-g",
        matches: "security find-generic-password -s github -w",
      },
      { pattern: "security dump-keychain -d", matches: "security dump-keychain -d login.keychain" },
      {
        pattern: "doppler secrets !set|delete|upload|--only-names",
        matches: "doppler secrets",
        ignores: "doppler secrets --only-names",
      },
      { pattern: "doppler configure get token", matches: "doppler configure get token --plain" },
      { pattern: "infisical export", matches: "infisical export --env dev" },
      {
        pattern: "infisical secrets !set|delete",
        matches: "infisical secrets",
        ignores: "infisical secrets delete OLD",
      },
      { pattern: "chamber read|export|env", matches: "chamber read shop db" },
      { pattern: "berglas access", matches: "berglas access acme/db" },
      { pattern: "credstash get|getall", matches: "credstash get db" },
      { pattern: "dotenvx get", matches: "dotenvx get API_KEY" },
      { pattern: "dotenv list|get", matches: "dotenv list" },
      {
        pattern: "sops -d|--decrypt !-i|--in-place|--output",
        matches: "sops -d secrets.enc.yaml",
        ignores: "sops -d secrets.enc.yaml --in-place",
      },
      {
        pattern: "sops decrypt !-i|--in-place|--output",
        matches: "sops decrypt secrets.enc.yaml",
        ignores: "sops decrypt secrets.enc.yaml --output plain.yaml",
      },
      { pattern: "ansible-vault view", matches: "ansible-vault view vars.yml" },
      { pattern: "ansible-vault decrypt --output=-", matches: "ansible-vault decrypt vars.yml --output -" },
      {
        pattern: "gpg|gpg2 --export-secret-keys|--export-secret-subkeys !-o|--output",
        matches: "gpg --armor --export-secret-keys",
        ignores: "gpg --armor --export-secret-keys -o backup.asc",
      },
      { pattern: "rails credentials:show", matches: "bin/rails credentials:show" },
      { pattern: "heroku auth:token|config|pg:credentials:url|redis:credentials", matches: "heroku config -a shop" },
      {
        pattern: "heroku config:get *key*|*token*|*secret*|*password*|*_url",
        matches: "heroku config:get DATABASE_URL",
      },
      { pattern: "fly|flyctl auth token", matches: "fly auth token" },
      { pattern: "fly|flyctl tokens create", matches: "flyctl tokens create deploy" },
      { pattern: "railway variables !--set", matches: "railway variables", ignores: "railway variables --set PORT=80" },
      { pattern: "netlify env:get", matches: "netlify env:get API_KEY" },
      { pattern: "netlify env:list --plain|--json", matches: "netlify env:list --plain" },
      { pattern: "npm token create", matches: "npm token create --read-only" },
      {
        pattern: "npm|pnpm|yarn config get *token*|*_auth*|*_password",
        matches: "npm config get //registry.npmjs.org/:_authToken",
      },
      { pattern: "firebase functions:secrets:access", matches: "firebase functions:secrets:access API_KEY" },
      { pattern: "doctl auth token", matches: "doctl auth token" },
      { pattern: "pulumi config|stack --show-secrets", matches: "pulumi stack output --show-secrets" },
      { pattern: "kubectl|k|oc config view --raw|--flatten", matches: "kubectl config view --raw" },
      { pattern: "kubectl|k|oc create token", matches: "kubectl -n ci create token builder" },
      { pattern: "kubectl view-secret", matches: "kubectl view-secret db" },
      { pattern: "oc whoami -t|--show-token", matches: "oc whoami -t" },
      { pattern: "oc extract --to=-", matches: "oc extract secret/db --to=-" },
      { pattern: "argocd account generate-token", matches: "argocd account generate-token" },
      {
        pattern: "terraform|tofu output ... *password*|*secret*|*token*|*_key",
        matches: "terraform output -raw db_password",
      },
      { pattern: "terraform|tofu state pull", matches: "tofu state pull" },
      {
        pattern:
          "docker|podman compose config !-q|--quiet|--services|--volumes|--images|--profiles|--no-interpolate|--hash",
        matches: "docker compose config",
        ignores: "docker compose config --services",
      },
      {
        pattern: "docker-compose config !-q|--quiet|--services|--volumes|--images|--profiles|--no-interpolate|--hash",
        matches: "docker-compose config",
        ignores: "docker-compose config -q",
      },
      {
        pattern: "get-secret|get-azkeyvaultsecret -asplaintext",
        matches: ["PowerShell", "Get-Secret -Name db -AsPlainText"],
      },
      { pattern: "get-secsecretvalue|get-azaccesstoken", matches: ["PowerShell", "Get-AzAccessToken"] },
      { pattern: "dotnet user-secrets list", matches: "dotnet user-secrets list" },
      { pattern: "stripe config --list", matches: "stripe config --list" },
      { pattern: "supabase projects api-keys", matches: "supabase projects api-keys" },
      { pattern: "gcloud config config-helper", matches: "gcloud config config-helper" },
      {
        pattern: "terraform|tofu show -json !*plan*",
        matches: "terraform show -json",
        ignores: "terraform show -json out.tfplan",
      },
      { pattern: "az aks get-credentials -f=-|--file=-", matches: "az aks get-credentials -n shop --file -" },
      {
        pattern: "az ... admin-key|credential|credentials show",
        matches: "az search admin-key show --service-name shop",
      },
      {
        pattern: "age|rage -d|--decrypt !-o|--output",
        matches: "age -d notes.age",
        ignores: "age -d notes.age -o notes.txt",
      },
      {
        pattern: "gpg|gpg2 -d|--decrypt !-o|--output",
        matches: "gpg --decrypt notes.gpg",
        ignores: "gpg --decrypt notes.gpg --output notes.txt",
      },
      { pattern: "wg showconf", matches: "wg showconf wg0" },
      { pattern: "wg show ... private-key|dump", matches: "wg show wg0 private-key" },
      { pattern: "nmcli --show-secrets", matches: "nmcli --show-secrets connection show home" },
      { pattern: "nmcli ... show-password", matches: "nmcli device wifi show-password" },
      { pattern: "kubeadm token create|list", matches: "kubeadm token create" },
      { pattern: "consul|nomad acl bootstrap", matches: "nomad acl bootstrap" },
      { pattern: "consul|nomad acl token create|read|info|self", matches: "consul acl token read -self" },
      { pattern: "git config --get *.token|*.password", matches: "git config --get github.token" },
      { pattern: "git config get *.token|*.password", matches: "git config get smtp.password" },
      { pattern: "vercel|vc env pull /dev/stdout", matches: "vercel env pull /dev/stdout" },
      { pattern: "turso auth token", matches: "turso auth token" },
      { pattern: "turso db tokens create", matches: "turso db tokens create shop" },
      { pattern: "neon|neonctl connection-string", matches: "neonctl connection-string main" },
      { pattern: "pscale password|service-token create", matches: "pscale password create shop main ci" },
      { pattern: "doctl databases connection", matches: "doctl databases connection 42" },
      { pattern: "doctl kubernetes cluster kubeconfig show", matches: "doctl kubernetes cluster kubeconfig show shop" },
      { pattern: "kind get kubeconfig", matches: "kind get kubeconfig" },
      { pattern: "k3d kubeconfig get", matches: "k3d kubeconfig get dev" },
      { pattern: "hf auth token", matches: "hf auth token" },
      { pattern: "wrangler auth token", matches: "wrangler auth token" },
      { pattern: "databricks auth token", matches: "databricks auth token" },
      { pattern: "databricks secrets get-secret", matches: "databricks secrets get-secret shop db" },
      { pattern: "openstack token issue", matches: "openstack token issue" },
      { pattern: "heroku authorizations:create", matches: "heroku authorizations:create" },
      { pattern: "kamal secrets print", matches: "kamal secrets print" },
      {
        pattern: "aws cognito-idp initiate-auth|admin-initiate-auth",
        matches: "aws cognito-idp initiate-auth --client-id 42",
      },
      {
        pattern: "ejson|eyaml decrypt !-o",
        matches: "ejson decrypt vars.ejson",
        ignores: "ejson decrypt vars.ejson -o vars.json",
      },
      {
        pattern: "helm secrets decrypt|view !-i",
        matches: "helm secrets decrypt values.enc.yaml",
        ignores: "helm secrets decrypt values.enc.yaml -i",
      },
      { pattern: "helm get values|manifest|all", matches: "helm get manifest shop" },
    ],
    when: (command, scene) =>
      !/^(name|arn|id|version\w*|expir\w+|attributes\.\w+)$/i.test(Options.find(command.args, "--query")?.text ?? "") &&
      // The shell reader takes `dotenv list` for a wrapper, and output is not followed through a wrapper.
      (command.program === "dotenv" ? command.output === "shown" : FilteredOutput.isExposed(command, scene)),
    docs: {
      about: "Reading from a secret manager, a keychain or a tool's stored login.",
      matches: [
        "gh auth token",
        "aws --profile a ssm get-parameter --name x --with-decryption",
        "T=$(op read op://a/b); echo $T",
        "az keyvault secret show -n x",
        "sops -d secrets.enc.yaml",
        "helm get values shop",
      ],
      ignores: [
        "GH_TOKEN=$(gh auth token) npm test",
        "aws ecr get-login-password | docker login --password-stdin x",
        "vault kv list secret/",
        "doppler secrets --only-names",
      ],
    },
  },
  {
    id: "secret.kubernetes",
    class: "secret",
    kind: "secret-store",
    advice: SecretMessages.kubernetes,
    commands: [
      {
        pattern: "kubectl|k|oc get secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret|*,secrets",
        matches: "kubectl get secret/db -o yaml",
      },
    ],
    when: (command, scene) => {
      const format = Options.values(Options.read(command.args, "-o --output --template -n"), "-o --output --template")
      return (
        format.some(({ text }) => /^(yaml|json)$|\.data|\{\.?\}/.test(text)) && FilteredOutput.isExposed(command, scene)
      )
    },
    docs: {
      about: "Printing the data of a Kubernetes secret.",
      matches: [
        "kubectl get secret db -oyaml",
        "kubectl -n a get secret/db -o jsonpath='{.data.password}' | base64 -d",
      ],
      ignores: [
        "kubectl get secrets -o name",
        "kubectl describe secret db",
        "kubectl get secret db -o json | jq '.data | keys'",
      ],
    },
  },
  {
    id: "secret.docker-inspect",
    class: "secret",
    kind: "docker-inspect",
    advice: SecretMessages.inspect,
    commands: [
      { pattern: "docker|podman|nerdctl inspect", matches: "docker inspect db" },
      { pattern: "docker|podman|nerdctl container|service inspect", matches: "podman container inspect db" },
    ],
    when: (command, scene) => {
      const selectsEnvironment = (text: string): boolean =>
        /Env|^json$|(\{\{|json) ?\.(Config|Spec)? ?\}\}|^\.(\[0?\])?(\.Config)?$/.test(text)
      const format = Options.find(command.args, "-f --format")?.text
      const filters = scene.flow
        .readersOf(command)
        .flatMap((reader) => (reader.program === "jq" ? Options.read(reader.args).operands : []))
      const chosen = format ?? filters[0]?.text
      return (chosen === undefined || selectsEnvironment(chosen)) && FilteredOutput.isExposed(command, scene)
    },
    docs: {
      about: "`docker inspect` with no format, or with one that includes the environment.",
      matches: [
        "docker inspect api",
        "podman inspect -f '{{json .Config}}' api",
        "docker inspect api | jq '.[0].Config.Env'",
      ],
      ignores: [
        "docker inspect -f '{{.Config.Image}}' api",
        "docker network inspect bridge",
        "docker inspect api | jq '.[0].State'",
      ],
    },
  },
]
