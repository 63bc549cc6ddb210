import { phrase } from "../base/Phrase.ts"

export const words = phrase(
  {
    agents: (count: string) => `${count} ${count === "1" ? "agent" : "agents"}`,
    gate: "gate",
    red: "red",
    checkFailed: "a check failed",
    peers: (count: string) => `${count} ${count === "1" ? "peer" : "peers"}`,
    vault: "vault",
    off: "off",
    error: "error",
    noRun: "no run yet",
    notSetUp: "not set up",
    partly: "partly measured",
    failed: "measurement failed",
    peerHere: "a peer works in this working copy",
    peerHereUnscoped: "a peer with an unknown scope works in this working copy",
    vaultFailed: "vault mirror failed",
  },
  {
    agents: (count) => `${count} ${count === "1" ? "Agent" : "Agenten"}`,
    gate: "Gate",
    red: "rot",
    checkFailed: "eine Prüfung ist fehlgeschlagen",
    peers: (count) => `${count} ${count === "1" ? "Peer" : "Peers"}`,
    vault: "Vault",
    off: "aus",
    error: "Fehler",
    noRun: "noch kein Lauf",
    notSetUp: "nicht eingerichtet",
    partly: "teilweise gemessen",
    failed: "Messung fehlgeschlagen",
    peerHere: "ein Peer arbeitet in dieser Arbeitskopie",
    peerHereUnscoped: "ein Peer mit unbekanntem Bereich arbeitet in dieser Arbeitskopie",
    vaultFailed: "Vault-Spiegel fehlgeschlagen",
  },
)

export const wrongRoot = phrase(
  (root: string) => `soRoot is ${root}, which has no scripts/so-hud.mjs`,
  (root) => `soRoot ist ${root}, dort fehlt scripts/so-hud.mjs`,
)

export const inScope = phrase(
  (peer: string, pattern: string) => `Session ${peer} has declared ${pattern} as the scope of its wave.`,
  (peer, pattern) => `Sitzung ${peer} hat ${pattern} als Bereich ihrer Welle angemeldet.`,
)
