/** The Kubernetes context and namespace that a command would act on. */
import * as Path from "../../base/Path.ts"
import type * as Command from "../../shell/Command.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import type { Scene } from "../Rule.ts"
import * as Stage from "./Stage.ts"

export interface Target {
  readonly context: string | undefined
  readonly namespace: string | undefined
}

const field = (yaml: string, key: string): string | undefined =>
  new RegExp(`(?:^|[\\s"{,])${key}"?: *["']?([^\\s"',]+)`).exec(yaml)?.[1]

/** Reads the current context and its namespace from the kubeconfig. These two fields need no YAML parser. */
const configured = (command: Command.Command, scene: Scene, chosen: string | undefined): Target => {
  const given = Options.find(command.args, "--kubeconfig") ?? command.environment.get("KUBECONFIG")
  const paths = given?.text ?? (scene.variables.KUBECONFIG || `${scene.folders.home}/.kube/config`)
  const yaml = (command.place === "local" ? paths.split(/;|:(?![\\/](?<=\b\w:.))/) : [])
    .map((path) => scene.facts.file(Path.resolve(command.folder ?? scene.cwd, path)).value ?? "")
    .join("\n")
  const context = chosen ?? field(yaml, "current-context")
  const entry = yaml
    .split(/^ *- |^(?=\w)/m)
    .find((item) => /(^|\s)context:/.test(item) && field(item, "name") === context)
  return { context, namespace: field(entry ?? "", "namespace") }
}

const switchesContext = CommandPattern.anyOf("kubectl|k|oc config use-context|use; kubectx|kctx *; kubectl ctx *")
const switchesNamespace = CommandPattern.anyOf(
  "kubens|kns *; kubectl ns *; oc project *; kubectl|k config set-context --namespace",
)

const named = (command: Command.Command, scene: Scene): Target => {
  const earlier = scene.flow.before(command)
  const given = (names: string, isSwitch: (step: Command.Command) => boolean): string | undefined =>
    (Options.find(command.args, names) ?? earlier.find(isSwitch)?.args.at(-1))?.text
  return {
    context:
      given("--context --kube-context --cluster --server", switchesContext) ??
      command.environment.get("HELM_KUBECONTEXT")?.text,
    namespace: given("-n --namespace", switchesNamespace) ?? command.environment.get("HELM_NAMESPACE")?.text,
  }
}

export const targetOf = (command: Command.Command, scene: Scene): Target => {
  const { context, namespace } = named(command, scene)
  if (context !== undefined && namespace !== undefined) return { context, namespace }
  const current = configured(command, scene, context)
  return { context: current.context, namespace: namespace ?? current.namespace }
}

const FILES = "-f -k -e -p --filename --kustomize --values --kubeconfig --environment --profile"

export const isProduction = (command: Command.Command, scene: Scene): boolean => {
  const clues = ({ context = "", namespace = "" }: Target): ReadonlyArray<string> => [context, namespace]
  const stated = Stage.read(clues(named(command, scene)))
  if (stated === "production" || Stage.read(clues(targetOf(command, scene))) === "production") return true
  const deleted = command.args.filter((_, index) => /^(ns|namespaces?)$/.test(command.args[index - 1]?.text ?? ""))
  const files = [
    ...Options.values(Options.read(command.args, FILES), FILES),
    ...deleted,
    ...command.input.from.flatMap(({ args }) => (command.input.text ? [] : args)),
  ]
  const hints = [...Word.texts(files), ...Stage.variablesOf(command), ...command.via, command.folder ?? ""]
  return stated === "unstated" && Stage.read(hints.map((hint) => Stage.withinProject(hint, scene))) === "production"
}
