/** Tools that print a secret when asked. */
import * as Options from "../../shell/Options.ts"
import * as SecretMessages from "../messages/SecretMessages.ts"
import type { Rule } from "../Rule.ts"

export const rules: ReadonlyArray<Rule> = [
  {
    id: "secret.store",
    class: "secret",
    kind: "secret-store",
    advice: SecretMessages.store,
    commands: `gh|glab auth token; gh|glab auth status -t|--show-token; gh|glab config get oauth_token|token
      glab variable get|export; git credential fill; git credential-* get; docker-credential-* get
      aws secretsmanager get-secret-value|batch-get-secret-value; aws ssm get-parameter* --with-decryption
      aws ecr|ecr-public get-login*; aws ecr|codeartifact get-authorization-token; aws configure export-credentials
      aws configure get *secret*|*token*; aws sts get-session-token|assume-role*|get-federation-token; aws kms decrypt
      aws iam create-access-key; aws eks get-token; aws rds generate-db-auth-token; aws sso get-role-credentials
      aws-vault export; gcloud ... print-access-token|print-identity-token|print-refresh-token
      gcloud ... secrets versions access; gcloud ... api-keys get-key-string
      az keyvault secret show; az account get-access-token; az acr credential show; az ad sp create-for-rbac
      az ad sp|app credential reset; az ... keys list; az ... show-connection-string|list-keys|list-publishing-*
      az webapp|functionapp config appsettings list; az acr login --expose-token
      vault|bao kv get; vault|bao read !sys/*; vault|bao print token; vault|bao token create|lookup
      op read !-o|--out-file; op item get --reveal|--fields|--field|--otp|--format; op document get; op inject !-o|--out-file
      bw get password|item|totp|notes; bw list items; bw export --raw; bws secret get|list; lpass show; rbw get
      pass|gopass show|otp !-c; pass */* !-c; keyring get; secret-tool lookup|search; keepassxc-cli show
      security find-generic-password|find-internet-password -w|-g; security dump-keychain -d
      doppler secrets !set|delete|upload|--only-names; doppler configure get token; infisical export
      infisical secrets !set|delete; chamber read|export|env; berglas access; credstash get|getall; dotenvx get; dotenv list|get
      sops -d|--decrypt !-i|--in-place|--output; sops decrypt !-i|--in-place|--output; ansible-vault view
      ansible-vault decrypt --output=-; gpg|gpg2 --export-secret-keys|--export-secret-subkeys !-o|--output
      rails credentials:show; heroku auth:token|config|pg:credentials:url|redis:credentials
      heroku config:get *key*|*token*|*secret*|*password*|*_url; fly|flyctl auth token; fly|flyctl tokens create
      railway variables !--set; netlify env:get; netlify env:list --plain|--json; npm token create
      npm|pnpm|yarn config get *token*|*_auth*|*_password; firebase functions:secrets:access; doctl auth token
      pulumi config|stack --show-secrets; kubectl|k|oc config view --raw|--flatten; kubectl|k|oc create token
      kubectl view-secret; oc whoami -t|--show-token; oc extract --to=-; argocd account generate-token
      terraform|tofu output ... *password*|*secret*|*token*|*_key; terraform|tofu state pull
      docker|podman compose config !-q|--quiet|--services|--volumes|--images|--profiles|--no-interpolate|--hash
      docker-compose config !-q|--quiet|--services|--volumes|--images|--profiles|--no-interpolate|--hash
      get-secret|get-azkeyvaultsecret -asplaintext; get-secsecretvalue|get-azaccesstoken
      dotnet user-secrets list; stripe config --list; supabase projects api-keys; gcloud config config-helper
      terraform|tofu show -json !*plan*; az aks get-credentials -f=-|--file=-; az ... admin-key|credential|credentials show
      age|rage -d|--decrypt !-o|--output; gpg|gpg2 -d|--decrypt !-o|--output; wg showconf; wg show ... private-key|dump
      nmcli --show-secrets; nmcli ... show-password; kubeadm token create|list; consul|nomad acl bootstrap
      consul|nomad acl token create|read|info|self; git config --get *.token|*.password; git config get *.token|*.password
      vercel|vc env pull /dev/stdout; turso auth token; turso db tokens create; neon|neonctl connection-string
      pscale password|service-token create; doctl databases connection; doctl kubernetes cluster kubeconfig show
      kind get kubeconfig; k3d kubeconfig get; hf auth token; wrangler auth token; databricks auth token
      databricks secrets get-secret; openstack token issue; heroku authorizations:create; kamal secrets print
      aws cognito-idp initiate-auth|admin-initiate-auth; ejson|eyaml decrypt !-o; helm secrets decrypt|view !-i
      helm get values|manifest|all`,
    when: (command, { flow }) =>
      !/^(name|arn|id|version\w*|expir\w+|attributes\.\w+)$/i.test(Options.find(command.args, "--query")?.text ?? "") &&
      flow.isExposed(command),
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
    commands: "kubectl|k|oc get secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret|*,secrets",
    when: (command, { flow }) => {
      const format = Options.values(Options.read(command.args, "-o --output --template -n"), "-o --output --template")
      return format.some(({ text }) => /^(yaml|json)$|\.data|\{\.?\}/.test(text)) && flow.isExposed(command)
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
    commands: "docker|podman|nerdctl inspect; docker|podman|nerdctl container|service inspect",
    when: (command, { flow }) => {
      const selectsEnvironment = (text: string): boolean =>
        /Env|^json$|(\{\{|json) ?\.(Config|Spec)? ?\}\}|^\.(\[0?\])?(\.Config)?$/.test(text)
      const format = Options.find(command.args, "-f --format")?.text
      const filters = flow
        .readersOf(command)
        .flatMap((reader) => (reader.program === "jq" ? Options.read(reader.args).operands : []))
      const chosen = format ?? filters[0]?.text
      return (chosen === undefined || selectsEnvironment(chosen)) && flow.isExposed(command)
    },
    docs: {
      about: "`docker inspect` with no format, or with one that takes in the environment.",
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
