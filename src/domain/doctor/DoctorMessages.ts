/** What `doctor` finds, each with its remedy where something is to be done. */
import { phrase } from "../base/Phrase.ts"
import { type Words, words } from "../install/InstallMessages.ts"

/** A version, a path, or a sentence that is in the user's language already. */
export const asIs = (summary: string): Words => words([summary], [summary])

export const total = phrase(
  (red: number, yellow: number, green: number) => `${red} red, ${yellow} yellow, ${green} green`,
  (red, yellow, green) => `${red} rot, ${yellow} gelb, ${green} grün`,
)

export const checkFailed = (cause: string): Words =>
  words(
    [`Could not be checked: ${cause}`, "Fix that and check again."],
    [`Nicht prüfbar: ${cause}`, "Behebe das und prüfe erneut."],
  )

export const trust = (isAll: boolean, repositories: ReadonlyArray<string>): Words => {
  if (isAll) return words(["All repositories are trusted."], ["Allen Repositories wird vertraut."])
  if (repositories.length === 0) return words(["No repository is trusted."], ["Keinem Repository wird vertraut."])
  return words([`Trusted: ${repositories.join(", ")}`], [`Vertraut: ${repositories.join(", ")}`])
}

export interface StoreUsage {
  readonly count: number
  readonly megabytes: number
  readonly limit: number
  readonly days: number
}

export const snapshots = ({ count, megabytes, limit, days }: StoreUsage): Words =>
  words(
    [`Snapshots: ${count}, in ${megabytes} of ${limit} MB. Days that each is kept: ${days}.`],
    [`Snapshots: ${count}, in ${megabytes} von ${limit} MB. Aufbewahrung in Tagen: ${days}.`],
  )

export const undoOff = words(
  ["The setting undo is off, so no snapshots are taken."],
  ["Die Einstellung undo ist aus, daher entstehen keine Snapshots."],
)

export const snapshotsDamaged = (workingCopy: string, count: number, newest: string): Words =>
  words(
    [
      `${workingCopy}: snapshots whose content is missing or damaged: ${count}`,
      `They cannot be put back in full. To delete the newest, run there: watchdeck undo forget ${newest}`,
    ],
    [
      `${workingCopy}: Snapshots mit fehlendem oder beschädigtem Inhalt: ${count}`,
      `Sie lassen sich nicht ganz wiederherstellen. Den neuesten löschst du dort mit: watchdeck undo forget ${newest}`,
    ],
  )

export const storeBlocked = (path: string): Words =>
  words(
    [`Snapshots cannot be saved, because ${path} is a link or a file.`, "Move it away, or put a real folder there."],
    [
      `Snapshots lassen sich nicht speichern, weil ${path} ein Link oder eine Datei ist.`,
      "Verschiebe das, oder lege dort einen echten Ordner an.",
    ],
  )

export const noNode = (found: string): Words =>
  words(
    [
      `The hooks need Node 20.19 or later, but not 21 or 22.0 to 22.2. They find ${found || "none"}.`,
      "Install a current Node, then run: watchdeck install",
    ],
    [
      `Die Hooks brauchen Node ab 20.19, aber nicht 21 oder 22.0 bis 22.2. Sie finden ${found || "keines"}.`,
      "Installiere ein aktuelles Node, dann: watchdeck install",
    ],
  )

export const noGit = words(
  ["Not found. Pushes cannot be checked and memory cannot sync.", "Install git."],
  ["Nicht gefunden. Pushes sind nicht messbar, und das Gedächtnis wird nicht abgeglichen.", "Installiere git."],
)

export const noTmux = words(
  ["Not found. Only the deck's pane and window commands need it.", "Install tmux if you want those."],
  ["Nicht gefunden. Nur die Fensterbefehle des Decks brauchen es.", "Installiere tmux, wenn du sie willst."],
)

export const rejectedSettings = (path: string): Words =>
  words(
    [
      `${path} enables the plugin, but Claude Code ignores that file, so sessions are unguarded.`,
      "It does that if one value has the wrong type. To see which one, run: claude doctor",
    ],
    [
      `${path} aktiviert das Plugin, doch Claude Code folgt dem nicht. Sitzungen sind daher ungeschützt.`,
      "Wegen eines Werts vom falschen Typ übergeht es die ganze Datei. Welcher es ist, zeigt: claude doctor",
    ],
  )

export const hooksOff = (path: string): Words =>
  words(
    [`${path} switches all hooks off. Sessions here are unguarded.`, 'Remove "disableAllHooks" from it.'],
    [`${path} schaltet alle Hooks ab. Sitzungen hier sind ungeschützt.`, 'Entferne dort "disableAllHooks".'],
  )

export const classicForbiddenByPolicy = (path: string): Words =>
  words(
    [
      `${path} sets "allowManagedHooksOnly", which keeps out both the mod and watchdeck-classic, so sessions are unguarded.`,
      "Ask your administrator to enable watchdeck-classic@watchdeck in the managed settings too.",
    ],
    [
      `${path} setzt "allowManagedHooksOnly", was den Mod und watchdeck-classic ausschließt. Sitzungen sind daher ungeschützt.`,
      "Bitte deine Administration, in den verwalteten Einstellungen auch watchdeck-classic@watchdeck zu aktivieren.",
    ],
  )

export const forbiddenByPolicy = (path: string, key: string): Words =>
  words(
    [
      `${path} sets "${key}", so sessions are unguarded.`,
      "Ask your administrator to lift that, or to enable watchdeck and watchdeck-classic in the managed settings.",
    ],
    [
      `${path} setzt "${key}", Sitzungen sind daher ungeschützt.`,
      "Bitte deine Administration, das aufzuheben oder watchdeck und watchdeck-classic in den verwalteten Einstellungen zu aktivieren.",
    ],
  )

export const enabled = (root: string): Words => words([`Enabled, from ${root}`], [`Aktiv, aus ${root}`])

export const thisSessionOnly = words(
  ["Loaded for this session only.", "To guard every session, run: watchdeck install"],
  ["Nur für diese Sitzung geladen.", "Für jede Sitzung: watchdeck install"],
)

export const notEnabled = words(
  ["Not installed, or not enabled in this folder.", "Run watchdeck install, or enable it in /plugin."],
  ["Nicht installiert oder in diesem Ordner nicht aktiv.", "Führe watchdeck install aus oder aktiviere es in /plugin."],
)

export const switchedOff = (path: string): Words =>
  words(
    [`${path} switches the plugin off.`, 'Remove "watchdeck@watchdeck": false from it, or enable it in /plugin.'],
    [`${path} schaltet das Plugin ab.`, 'Entferne dort "watchdeck@watchdeck": false oder aktiviere es in /plugin.'],
  )

export const onlyInRoot = (root: string): Words =>
  words(
    [
      `The project's settings enable the plugin only for sessions that start in ${root}, not in its subfolders.`,
      "Start Claude Code there, or run: watchdeck install --scope local",
    ],
    [
      `Die Projekteinstellungen aktivieren das Plugin nur für Sitzungen, die in ${root} starten, nicht in Unterordnern.`,
      "Starte Claude Code dort oder führe aus: watchdeck install --scope local",
    ],
  )

export const notInScope = (scope: string): Words => {
  const command = `claude plugin install watchdeck@watchdeck --scope ${scope}`
  return words(
    [`Claude Code has not enabled the plugin in the ${scope} scope.`, `Run: ${command}`],
    [`Claude Code hat das Plugin im Bereich ${scope} nicht aktiviert.`, `Führe aus: ${command}`],
  )
}

export const notLoading = (cause: string): Words =>
  words([`Does not load: ${cause}`, "Run: watchdeck install"], [`Lädt nicht: ${cause}`, "Führe aus: watchdeck install"])

export const outdated = (source: string): Words =>
  words(
    [`The installed copy differs from the one in ${source}.`, "To update it, run: watchdeck install"],
    [`Die installierte Kopie weicht von der in ${source} ab.`, "Zum Aktualisieren: watchdeck install"],
  )

export const modActs = words(["The mod is acting."], ["Der Mod ist aktiv."])

export const modExpected = words(
  ["No session is running. This Claude Code can load the mod."],
  ["Keine Sitzung läuft. Dieses Claude Code kann den Mod laden."],
)

export const classicActs = words(
  [
    "The classic hooks act: they ask once instead of twice, draw no band, and cannot mask a failed command's output.",
    "Update Claude Code and restart the session to get the mod.",
  ],
  [
    "Die klassischen Hooks sind aktiv: Sie fragen einmal statt zweimal, zeigen kein Band und maskieren keine Fehlerausgabe.",
    "Aktualisiere Claude Code und starte die Sitzung neu, um den Mod zu bekommen.",
  ],
)

export const gateWorks = words(
  ["The installed hook refused `cat .env` and let `pwd` through."],
  ["Der installierte Hook hat `cat .env` abgelehnt und `pwd` durchgelassen."],
)

export const gateAllowsAll = words(
  [
    "The installed hook did not refuse `cat .env`.",
    "See why with: watchdeck explain -- cat .env. Otherwise run: watchdeck install",
  ],
  [
    "Der installierte Hook hat `cat .env` nicht abgelehnt.",
    "Den Grund zeigt: watchdeck explain -- cat .env. Sonst: watchdeck install",
  ],
)

export const gateRefusesAll = (cause: string): Words =>
  words(
    [`The installed hook refuses even \`pwd\`: ${cause}`, "Fix that, or run: watchdeck install"],
    [`Der installierte Hook lehnt sogar \`pwd\` ab: ${cause}`, "Behebe das oder führe aus: watchdeck install"],
  )

export const lineByMod = words(["Drawn by the mod."], ["Der Mod zeichnet sie."])

export const lineByCommand = words(["Drawn by the statusLine command."], ["Der statusLine-Befehl zeichnet sie."])

export const lineOff = words(["Switched off in config.json."], ["In config.json abgeschaltet."])

export const noLine = words(
  ["watchdeck's status line does not show.", "Run: watchdeck install --statusline"],
  ["Die Statuszeile von watchdeck erscheint nicht.", "Führe aus: watchdeck install --statusline"],
)

export const settingsFine = (profile: string): Words =>
  words([`No problems. Profile: ${profile}`], [`Keine Probleme. Profil: ${profile}`])

export const inFile = (problem: string): Words =>
  words([problem, "Edit that file."], [problem, "Bearbeite diese Datei."])

export const inSetting = (problem: string): Words =>
  words([problem, "Change it there, or with: watchdeck config"], [problem, "Ändere es dort oder mit: watchdeck config"])

export const crossedThresholds = phrase(
  (place: string, soft: number, hard: number) =>
    `${place}: "softThreshold" (${soft}) is not below "hardThreshold" (${hard}), so the first warning comes just before the second.`,
  (place, soft, hard) =>
    `${place}: "softThreshold" (${soft}) liegt nicht unter "hardThreshold" (${hard}), die erste Warnung kommt daher kurz vor der zweiten.`,
)
export const noTheme = (problem: string): Words =>
  words(
    [problem, "Fix it, or choose another with: watchdeck theme"],
    [problem, "Behebe das oder wähle ein anderes mit: watchdeck theme"],
  )

export const rules = (count: number): Words => words([`Approval rules: ${count}`], [`Freigaberegeln: ${count}`])

export const statePrivate = (folder: string): Words =>
  words([`${folder} is private and writable.`], [`${folder} ist privat und beschreibbar.`])

export const stateOpen = (path: string, folder: string): Words =>
  words(
    [`Other users can read or write ${path}.`, `Run chmod -R go-rwx on ${folder}`],
    [`Andere Nutzer können ${path} lesen oder ändern.`, `Wende chmod -R go-rwx auf ${folder} an`],
  )

export const stateUnusable = (cause: string): Words =>
  words(
    [`No beacon or receipt can be written: ${cause}`, "Make it a real, writable folder of your own."],
    [
      `Weder Beacons noch Belege lassen sich schreiben: ${cause}`,
      "Mach einen echten, beschreibbaren eigenen Ordner daraus.",
    ],
  )

export const noLauncher = words(
  ["There is no watchdeck command for your shell.", "The install command adds it. In Claude Code: /watchdeck install"],
  [
    "Für deine Shell gibt es keinen Befehl watchdeck.",
    "Der Befehl install legt ihn an. In Claude Code: /watchdeck install",
  ],
)

export const sessions = (count: number): Words =>
  words([`Running sessions: ${count}`], [`Laufende Sitzungen: ${count}`])

export const staleBeacons = (count: number, folder: string): Words =>
  words(
    [`Stale or unreadable beacons: ${count}`, `If their sessions have ended, delete them in ${folder}`],
    [`Veraltete oder unlesbare Beacons: ${count}`, `Sind ihre Sitzungen beendet, lösche sie in ${folder}`],
  )

export const unguarded = (cwd: string): Words =>
  words(
    [`Claude Code runs without watchdeck in ${cwd}.`, "Restart it, or run watchdeck doctor in that folder."],
    [`Claude Code läuft ohne watchdeck in ${cwd}.`, "Starte es neu oder führe dort watchdeck doctor aus."],
  )

export const supervised = words(
  ["This session runs under watchdeck run."],
  ["Diese Sitzung läuft unter watchdeck run."],
)

export const supervisorNotNeeded = words(
  ["Not needed: the mod acts, or automatic handoffs are off."],
  ["Nicht nötig: Der Mod ist aktiv, oder automatische Übergaben sind aus."],
)

export const unsupervised = words(
  ["Without the mod, an automatic handoff needs the supervisor.", "Start sessions with: watchdeck run"],
  ["Ohne den Mod braucht die automatische Übergabe den Supervisor.", "Starte Sitzungen mit: watchdeck run"],
)

export const noBriefs = words(["No brief yet."], ["Noch keine Übergabe."])

export const lastBrief = (project: string, ago: string): Words =>
  words([`${project}: last brief ${ago} ago`], [`${project}: letzte Übergabe vor ${ago}`])

export const handoffFailed = (project: string, ago: string, cause: string): Words =>
  words(
    [`${project}: a handoff failed ${ago} ago: ${cause}`, "Try /handoff in a session of that project."],
    [
      `${project}: Eine Übergabe scheiterte vor ${ago}: ${cause}`,
      "Versuche /handoff in einer Sitzung dieses Projekts.",
    ],
  )

export const syncOff = words(["Sync is not set up."], ["Der Abgleich ist nicht eingerichtet."])

export const synced = (project: string, ago: string): Words =>
  words([`${project}: synced ${ago} ago`], [`${project}: vor ${ago} abgeglichen`])

export const unsynced = (project: string, count: number): Words =>
  words(
    [`${project}: files not yet synced: ${count}`, "Run: watchdeck memory sync"],
    [`${project}: noch nicht abgeglichene Dateien: ${count}`, "Führe aus: watchdeck memory sync"],
  )

export const syncFailed = (cause: string): Words =>
  words(
    [`The last sync failed: ${cause}`, "Fix that, then run: watchdeck memory sync"],
    [`Der letzte Abgleich scheiterte: ${cause}`, "Behebe das, dann: watchdeck memory sync"],
  )

export const syncNeedsYou = (held: number, conflicts: number): Words =>
  words(
    [`Files held back: ${held}. Conflicts: ${conflicts}.`, "See: watchdeck memory status"],
    [`Zurückgehaltene Dateien: ${held}. Konflikte: ${conflicts}.`, "Siehe: watchdeck memory status"],
  )

export const noFallback = words(
  [
    "The plugin watchdeck-classic is not enabled. If the mod ever fails to load, sessions are unguarded.",
    "Run: claude plugin install watchdeck-classic@watchdeck",
  ],
  [
    "Das Plugin watchdeck-classic ist nicht aktiv. Lädt der Mod einmal nicht, sind Sitzungen ungeschützt.",
    "Führe aus: claude plugin install watchdeck-classic@watchdeck",
  ],
)

export const noDriver = words(
  [
    "The mod cannot load in this Claude Code, and the plugin watchdeck-classic is not enabled. Sessions are unguarded.",
    "Run: claude plugin install watchdeck-classic@watchdeck",
  ],
  [
    "Der Mod kann in diesem Claude Code nicht laden, und das Plugin watchdeck-classic ist nicht aktiv. Sitzungen sind ungeschützt.",
    "Führe aus: claude plugin install watchdeck-classic@watchdeck",
  ],
)

export const engineStarts = words(["The installed engine starts."], ["Die installierte Engine startet."])

export const engineFails = (cause: string): Words =>
  words(
    [`The installed engine does not start, so the mod refuses every tool call: ${cause}`, "Run: watchdeck install"],
    [
      `Die installierte Engine startet nicht, daher lehnt der Mod jeden Werkzeugaufruf ab: ${cause}`,
      "Führe aus: watchdeck install",
    ],
  )

export const engineMissing = (session: string): Words =>
  words(
    [
      `${session} has no engine, so it probably still runs watchdeck 0.2.0.`,
      "Restart it with `claude --resume` to get undo, history and prompts from the deck.",
    ],
    [
      `${session} hat keine Engine und läuft daher vermutlich noch mit watchdeck 0.2.0.`,
      "Starte die Sitzung mit `claude --resume` neu, um Undo, den Verlauf und Prompts aus dem Deck zu bekommen.",
    ],
  )

export const engineAlive = (session: string, pid: number): Words =>
  words(
    [`The engine of ${session} is alive, as process ${pid}.`],
    [`Die Engine von ${session} läuft als Prozess ${pid}.`],
  )

export const engineDead = (session: string): Words =>
  words(
    [
      `The engine of ${session} is not running.`,
      "The session's next event starts a new one. If that fails, the session says why.",
    ],
    [
      `Die Engine von ${session} läuft nicht.`,
      "Das nächste Ereignis der Sitzung startet eine neue. Scheitert das, nennt die Sitzung den Grund.",
    ],
  )

export const logQuiet = words(
  ["No problem was logged in the past day."],
  ["Am letzten Tag wurde kein Problem protokolliert."],
)

export const logged = (age: string, process: string, message: string, path: string): Words =>
  words(
    [`${age} ago, ${process}: ${message}`, `watchdeck kept running. The whole log is in ${path}`],
    [`Vor ${age}, ${process}: ${message}`, `watchdeck lief danach weiter. Das ganze Protokoll steht in ${path}`],
  )
