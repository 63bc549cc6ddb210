import { phrase } from "../base/Phrase.ts"

export const removed = phrase("removed", "entfernt")

/** A toast shows three lines of 40 columns. */
export const rotate = phrase(
  (kind: string, digest: string) =>
    `This ${kind} was printed: rotate it. watchdeck kept it from the model (sha256:${digest}).`,
  (kind, digest) => `Bitte rotieren: ${kind} (sha256:${digest}). watchdeck hat es vor dem Modell verborgen.`,
)

export const leaked = phrase(
  (kind: string, digest: string) =>
    `A failing tool printed this ${kind} (sha256:${digest}). Without the mod, watchdeck cannot keep that from the model. Rotate it now.`,
  (kind, digest) =>
    `Ein fehlgeschlagenes Werkzeug hat ${kind} (sha256:${digest}) ausgegeben. Ohne den Mod kann watchdeck das nicht vom Modell fernhalten. Bitte sofort rotieren.`,
)

export const overwrites = phrase(
  "This would write watchdeck's placeholder where the real token belongs, and the token would be lost.",
  "Das würde den Platzhalter von watchdeck an die Stelle des echten Tokens schreiben, und das Token ginge verloren.",
)

export const editAround = phrase(
  "Use Edit on the text around the token, and leave the token's own line alone.",
  "Ändere mit Edit nur den Text um das Token herum und lass seine Zeile unberührt.",
)

export const more = phrase(
  (count: number) => `The same output held ${count} more tokens. Rotate those too.`,
  (count) => `Dieselbe Ausgabe enthielt ${count} weitere Tokens. Bitte auch diese rotieren.`,
)

export const cutWord = phrase("[cut word removed]", "[abgeschnittenes Wort entfernt]")

export const savedIsMasked = phrase(
  "[watchdeck removed tokens from the saved output]",
  "[watchdeck hat Tokens aus der gespeicherten Ausgabe entfernt]",
)

export const staysOnDisk = phrase(
  (cause: string) => `watchdeck could not mask a result that Claude Code saved, so it may still hold a token: ${cause}`,
  (cause) =>
    `watchdeck konnte ein von Claude Code gespeichertes Ergebnis nicht maskieren. Es kann noch ein Token enthalten: ${cause}`,
)
