/** Other names of a program. Each is read as a wrapper that starts the program under its usual name. */
import * as Names from "../Names.ts"
import * as Word from "../Word.ts"
import * as Code from "./Code.ts"
import * as Inner from "./Inner.ts"

const NAMES = {
  "tf opentofu": "terraform",
  tg: "terragrunt",
  "kubecolor microk8s.kubectl": "kubectl",
  "microk8s.helm microk8s.helm3": "helm",
  "podman-remote docker.io nerdctl.lima": "docker",
  "gitlab-rails": "rails",
  "gitlab-rake": "rake",
  "gitlab-psql": "psql",
  "gitlab-redis-cli iredis": "redis-cli",
  "wp-cli wp-cli.phar wp.phar": "wp",
  "django-admin.py django-cadmin awx-manage": "django-admin",
  "awscli aws2 awsv2": "aws",
  "azure-cli": "az",
  "netlify-cli": "netlify",
  "firebase-tools": "firebase",
  "dotnet-ef": "dotnet ef",
  mcli: "mc",
  "bao openbao": "vault",
  mvnd: "mvn",
  sbtn: "sbt",
  yarnpkg: "yarn",
  pn: "pnpm",
}

const listed = Names.table(NAMES)

/** A version or an archive's ending, as in `helm3`, `psql-16` and `drush.phar`. A shorter stem is too often chance. */
const WITH_SUFFIX = /^([a-z][a-z_-]{1,30}?[a-z])(?:[-_@]?v?\d[\d.]*|\.phar)$/

const usualName = (program: string, isWatched: Inner.Context["isWatched"]): string | undefined => {
  const stem = WITH_SUFFIX.exec(program)?.[1]
  const isVersion = stem !== undefined && !Code.isInterpreter(program) && isWatched(stem) && !isWatched(program)
  return listed(program) ?? (isVersion ? stem : undefined)
}

export const wrapper = (program: string, { isWatched }: Inner.Context): Inner.Wrapper | undefined => {
  const name = usualName(program, isWatched)
  return name === undefined ? undefined : ({ args }) => Inner.argv([...Names.split(name).map(Word.literal), ...args])
}
