import { advice } from "./GateMessages.ts"

export const files = advice(
  ["This changes watchdeck's own files.", "Tell the owner what to change. `watchdeck config list` shows the settings."],
  [
    "Das ändert watchdecks eigene Dateien.",
    "Sag dem Besitzer, was zu ändern ist. `watchdeck config list` zeigt die Einstellungen.",
  ],
)

export const command = advice(
  [
    "This changes watchdeck, or answers a request in the owner's place.",
    "Ask the owner to run it. `watchdeck ls` shows what is waiting.",
  ],
  [
    "Das ändert watchdeck oder beantwortet eine Anfrage anstelle des Besitzers.",
    "Bitte den Besitzer, es auszuführen. `watchdeck ls` zeigt, was wartet.",
  ],
)

export const plugin = advice(
  [
    "This switches off watchdeck or its hooks, or changes its profile.",
    "Leave that to the owner, and tell them which rule is in the way.",
  ],
  [
    "Das schaltet watchdeck oder seine Hooks ab oder ändert sein Profil.",
    "Überlasse das dem Besitzer und nenne ihm die Regel, die im Weg ist.",
  ],
)

export const pane = advice(
  [
    "This types into a tmux pane that may hold Claude Code or the deck, where a key press can answer a request.",
    "Open a pane of your own with `tmux new-session -d -s work`, and name it as the target.",
  ],
  [
    "Das tippt in ein tmux-Pane, in dem Claude Code oder das Deck laufen kann; dort kann eine Taste Anfragen beantworten.",
    "Öffne mit `tmux new-session -d -s work` ein eigenes Pane und nenne es als Ziel.",
  ],
)
