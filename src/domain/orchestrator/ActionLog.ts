/** A receipt in the format of Session Orchestrator's `aktionen.jsonl`. */
import type { Class } from "../gate/Profile.ts"
import * as ProfileMessages from "../guard/ProfileMessages.ts"
import type { Receipt } from "../guard/Receipt.ts"

const RESULTS: Readonly<Record<string, string | undefined>> = {
  confirmed: "ausgefuehrt",
  declined: "abgelehnt",
  changed: "abgelehnt",
  expired: "verfallen",
  error: "fehler",
  "headless-ran": "ohne-zeichenflaeche",
  "headless-refused": "ohne-zeichenflaeche-abgelehnt",
  "auto-approved": undefined,
}

/** That file knows outward actions, and collisions that were asked about. */
export const line = (receipt: Receipt, held: Class): string | undefined => {
  const { outcome } = receipt
  const aktion =
    held === "outward"
      ? "aussenwirkung"
      : held === "collision" && outcome !== "headless-refused"
        ? "kollision"
        : undefined
  const ergebnis = RESULTS[outcome]
  if (aktion === undefined || ergebnis === undefined) return undefined
  return `${JSON.stringify({
    zeit: receipt.time,
    session_id: receipt.session,
    vorgang: "pane-aktion",
    aktion,
    argv_sha256: receipt.sha256,
    exit: null,
    profil: ProfileMessages.name.de[receipt.profile],
    ergebnis,
    ...(/^[a-z][a-z0-9-]{0,39}$/.test(receipt.kind) && { art: receipt.kind }),
  })}\n`
}
