/** Every command that a replacement offers must be safe on any file and in any environment. A test runs them. */
import { advice } from "./GateMessages.ts"

export const envFile = advice(
  [
    "This would print values from an env file.",
    "Test for a name with `grep -q '^NAME=' .env && echo set`. A filter for names can print a value that has several lines.",
  ],
  [
    "Das würde Werte aus einer Env-Datei ausgeben.",
    "Prüfe einen Namen mit `grep -q '^NAME=' .env && echo set`. Ein Filter für Namen kann mehrzeilige Werte ausgeben.",
  ],
)

export const credentialFile = advice(
  [
    "This would print a file of credentials.",
    "Check that it is there with `test -s FILE`, or ask the tool, as in `gh auth status`.",
  ],
  [
    "Das würde eine Datei mit Zugangsdaten ausgeben.",
    "Prüfe sie mit `test -s FILE` oder frage das Werkzeug, etwa mit `gh auth status`.",
  ],
)

export const privateKey = advice(
  [
    "This would print a private key.",
    "Show its fingerprint with `ssh-keygen -lf ~/.ssh/id_ed25519`, or read the public key.",
  ],
  [
    "Das würde einen privaten Schlüssel ausgeben.",
    "Zeige den Fingerabdruck mit `ssh-keygen -lf ~/.ssh/id_ed25519` oder lies den öffentlichen Schlüssel.",
  ],
)

export const environment = advice(
  [
    "This would print the environment, with any secrets in it.",
    "List the names with `compgen -e`, or print a harmless one: `printenv PATH`.",
  ],
  [
    "Das würde die Umgebung samt ihren Geheimnissen ausgeben.",
    "Liste die Namen mit `compgen -e` oder gib eine harmlose Variable aus: `printenv PATH`.",
  ],
)

export const variable = advice(
  ["This would print a secret variable.", 'Test it instead: `[ -n "$API_TOKEN" ] && echo set`.'],
  ["Das würde eine geheime Variable ausgeben.", 'Prüfe sie stattdessen: `[ -n "$API_TOKEN" ] && echo set`.'],
)

const ON_STDIN = "`printf 'Authorization: Bearer %s' \"$API_TOKEN\" | curl -H @- URL`"

export const argument = advice(
  [
    "This puts a secret in a process's arguments, where ps, logs and error messages show it.",
    `Pass it in the environment or on standard input: ${ON_STDIN}.`,
  ],
  [
    "Das setzt ein Geheimnis in die Argumente eines Prozesses, wo ps, Logs und Fehlermeldungen es zeigen.",
    `Übergib es in der Umgebung oder über die Standardeingabe: ${ON_STDIN}.`,
  ],
)

export const store = advice(
  [
    "This would print a stored secret.",
    'Hand it straight to the program that needs it: `GH_TOKEN="$(gh auth token)" ./tool`.',
  ],
  [
    "Das würde ein gespeichertes Geheimnis ausgeben.",
    'Reiche es direkt an das Programm weiter, das es braucht: `GH_TOKEN="$(gh auth token)" ./tool`.',
  ],
)

export const kubernetes = advice(
  [
    "This would print the data of a Kubernetes secret.",
    "See its keys with `kubectl get secret NAME -o json | jq '.data | keys'`.",
  ],
  [
    "Das würde die Daten eines Kubernetes-Secrets ausgeben.",
    "Zeige seine Schlüssel mit `kubectl get secret NAME -o json | jq '.data | keys'`.",
  ],
)

export const inspect = advice(
  [
    "This would print the container's environment, with any secrets in it.",
    "Select what you need: `docker inspect --format '{{.State.Status}}' NAME`.",
  ],
  [
    "Das würde die Umgebung des Containers samt ihren Geheimnissen ausgeben.",
    "Wähle aus, was du brauchst: `docker inspect --format '{{.State.Status}}' NAME`.",
  ],
)

export const search = advice(
  [
    "This would print a secret from a file that the search reads.",
    "List the files with `grep -rl KEY .`, and search only those that hold no secrets.",
  ],
  [
    "Das würde ein Geheimnis aus einer durchsuchten Datei ausgeben.",
    "Liste die Dateien mit `grep -rl KEY .` und durchsuche nur die ohne Geheimnisse.",
  ],
)

export const trace = advice(
  [
    "This would print a secret, because the shell is tracing.",
    "Switch it off for that step: `set +x; source .env >/dev/null 2>&1; set -x`.",
  ],
  [
    "Das würde ein Geheimnis ausgeben, weil das Tracing der Shell an ist.",
    "Schalte es für diesen Schritt ab: `set +x; source .env >/dev/null 2>&1; set -x`.",
  ],
)

export const snapshots = advice(
  [
    "This reads watchdeck's snapshots, which hold copies of secret files.",
    "List them with `watchdeck undo list`, and ask the owner to put back what is needed.",
  ],
  [
    "Das liest watchdecks Snapshots, die Kopien geheimer Dateien enthalten.",
    "Liste sie mit `watchdeck undo list` auf und bitte den Besitzer, das Nötige wiederherzustellen.",
  ],
)
