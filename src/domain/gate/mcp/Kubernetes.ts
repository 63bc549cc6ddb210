/** Presents a call of a Kubernetes server as the `kubectl` or `helm` command that would do the same. */
import * as Names from "../../shell/Names.ts"
import * as Stage from "../deploy/Stage.ts"
import * as Arguments from "./Arguments.ts"
import * as Equivalent from "./Equivalent.ts"
import * as Operation from "./Operation.ts"

const SERVERS = "kubernetes k8s kube kubectl helm openshift"

/** A server that also manages whole clusters has tools that `kubectl` has no command for. */
export const isServer = (operation: Operation.Operation): boolean =>
  !Operation.isOn(operation, "cluster") &&
  (Operation.mentions(operation, SERVERS) ||
    (Operation.says(operation, "pod") && Arguments.has(operation.args, "namespace")) ||
    (Arguments.has(operation.args, "apiversion") && Arguments.has(operation.args, "kind")))

const MANIFESTS = "manifest resource yaml body"

const fieldOf = ({ args }: Operation.Operation, name: "namespace" | "kind"): string | undefined => {
  const manifest = Arguments.values(args, MANIFESTS).map((value) =>
    typeof value === "string" ? value : JSON.stringify(value),
  )
  return new RegExp(String.raw`\b${name}"?: *["']?([\w.-]+)`).exec(manifest.join("\n"))?.[1]
}

const targetOf = (operation: Operation.Operation, contextOption: string): Equivalent.Words => {
  const server = operation.server.join("-")
  const context = Arguments.text(operation.args, "context kubecontext cluster clustername")
  return [
    ...Equivalent.option("-n", Arguments.text(operation.args, "namespace ns") ?? fieldOf(operation, "namespace")),
    ...Equivalent.option(contextOption, context ?? (Stage.read([server]) === "unstated" ? undefined : server)),
    Operation.isDryRun(operation) && "--dry-run",
  ]
}

/** `delete_persistent_volume_claim` names the kind `persistentvolumeclaim`. */
const kindInName = ({ words, verbs }: Operation.Operation): string =>
  words.filter((word) => !verbs.includes(word) && !Names.has(`${SERVERS} namespaced`, word)).join("")

const SUBCOMMANDS = "scale patch label annotate drain cordon uncordon taint expose run"

const subcommandOf = (operation: Operation.Operation): Equivalent.Words => {
  const { args, words } = operation
  const name = Arguments.text(args, "name resourcename")
  const kind = Arguments.text(args, "resourcetype kind resource") ?? fieldOf(operation, "kind") ?? kindInName(operation)
  const object = [kind?.toLowerCase(), name]
  const output = Arguments.text(args, "output outputformat") ?? (name === undefined ? undefined : "yaml")
  const printed = [...object, ...Equivalent.option("-o", output)]
  const command = Arguments.text(args, "command")
  if (command !== undefined) {
    const flags = Arguments.values(args, "flags").flatMap((value) => Arguments.leaves(value))
    const rest = [...Arguments.texts(args, "args"), ...flags.map(([flag, value]) => `--${flag}=${value}`)]
    const given = Arguments.has(args, "resourcetype") ? printed : [name]
    return [command, Arguments.text(args, "subcommand"), ...given, ...rest]
  }
  if (Operation.says(operation, "rollout"))
    return ["rollout", Arguments.text(args, "subcommand action") ?? words.at(-1), ...object]
  if (Operation.isOn(operation, "configuration kubeconfig")) return ["config", "view", "--raw"]
  if (Operation.does(operation, "get read")) return ["get", ...printed]
  if (Operation.does(operation, Operation.READS) || Operation.says(operation, "context")) return []
  if (Operation.does(operation, Operation.DELETES)) return ["delete", ...object, Arguments.isOn(args, "all") && "--all"]
  if (Operation.does(operation, "restart rollback")) return ["rollout", "restart", ...object]
  const own = words.find((word) => Names.has(SUBCOMMANDS, word))
  if (own !== undefined) return [own, ...object]
  return Operation.does(operation, `${Operation.WRITES} apply deploy`)
    ? ["apply", "-f", Arguments.text(args, "filename") ?? "-"]
    : []
}

export const equivalents = (operation: Operation.Operation): ReadonlyArray<Equivalent.Equivalent> => {
  const { args, words } = operation
  const program = Operation.says(operation, "helm") ? "helm" : "kubectl"
  const target = targetOf(operation, program === "helm" ? "--kube-context" : "--context")
  const command = Arguments.texts(args, "command")
  if (Operation.says(operation, "exec") && Operation.says(operation, "pod")) {
    const pod = Arguments.text(args, "name pod podname") ?? "pod"
    const inside = command.length === 1 ? ["sh", "-c", ...command] : command
    return [Equivalent.command(["kubectl", "exec", ...target, pod, "--", ...inside])]
  }
  const line = command.length > 1 ? Equivalent.quoted(command) : command.find((text) => text.includes(" "))
  if (line !== undefined) {
    const [, named = program, rest = line] = /^\s*'?(kubectl|helm|oc)'?\s(.*)/s.exec(line) ?? []
    return [Equivalent.line(`${Equivalent.quoted([named, ...target])} ${rest}`)]
  }
  const change = words.find(Names.oneOf("install upgrade uninstall rollback delete"))
  const subcommand =
    program === "helm" ? [change ?? "list", Arguments.text(args, "name release")] : subcommandOf(operation)
  return [Equivalent.command([program, ...subcommand, ...target])]
}
