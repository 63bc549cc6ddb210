/** A receipt in the format of Session Orchestrator's `aktionen.jsonl`. */
import type { Class } from "../gate/Profile.ts"
import * as ProfileMessages from "../guard/ProfileMessages.ts"
import type { Receipt } from "../guard/Receipt.ts"

const RESULTS: Readonly<Record<string, string | undefined>> = {
  confirmed: "ausgefuehrt",
  trusted: "ausgefuehrt",
  declined: "abgelehnt",
  changed: "abgelehnt",
  expired: "verfallen",
  error: "fehler",
  "headless-ran": "ohne-zeichenflaeche",
  "headless-refused": "ohne-zeichenflaeche-abgelehnt",
}

/** That file records only outward actions, and collisions that the user was asked about. */
export const line = (receipt: Receipt, held: Class): string | undefined => {
  const { outcome } = receipt
  const isAskedCollision = held === "collision" && outcome !== "headless-refused"
  const ergebnis = RESULTS[outcome]
  if (ergebnis === undefined || (held !== "outward" && !isAskedCollision)) return undefined
  return `${JSON.stringify({
    zeit: receipt.time,
    session_id: receipt.session,
    vorgang: "pane-aktion",
    aktion: held === "outward" ? "aussenwirkung" : "kollision",
    argv_sha256: receipt.sha256,
    exit: null,
    profil: ProfileMessages.name.de[receipt.profile],
    ergebnis,
    ...(/^[a-z][a-z0-9-]{0,39}$/.test(receipt.kind) && { art: receipt.kind }),
  })}\n`
}
