/** What a beacon keeps of the conversation: the task, and how the last turn ended. */
import * as Text from "../base/Text.ts"
import * as PromptText from "../claude/PromptText.ts"
import type { SessionEvent } from "../claude/Protocol.ts"
import * as Shield from "../shield/Shield.ts"
import type { Beacon } from "./Beacon.ts"

const TASK_LENGTH = 400
const REPLY_LENGTH = 1000
const FAILURE_LENGTH = 300
/** A secret that begins in the part that is kept ends within this distance. */
const LONGEST_SECRET = 32 * 1024

/** A prompt of only these words, numbers and single letters answers the model and names no work. */
const REPLY_WORDS = `yes yeah yep no nope ok okay sure fine good great right lgtm sounds looks please thanks thank you go on
  ahead carry keep going continue proceed do it that this so and try again retry the first second third last one both all
  option ja nein gut passt genau bitte danke weiter mach mache das es los nochmal beide`
const LONGEST_REPLY = 40

/** The beginning of a text, masked before it is cut. */
export const beginning = (text: string, length: number): string =>
  Text.clip(Shield.mask(text.slice(0, length + LONGEST_SECRET), "en").trim(), length)

/** Both ends of a text, masked before it is cut. */
export const ends = (text: string, length: number): string => Text.clipMiddle(Shield.mask(text, "en").trim(), length)

export const task = (prompt: string): string => beginning(prompt, TASK_LENGTH)

export const reply = (text: string): string => ends(text, REPLY_LENGTH)

/** Whether a prompt, such as "yes, go on", only lets the task before it go on. */
export const isShortReply = (prompt: string): boolean => {
  if (prompt.length > LONGEST_REPLY) return false
  const known = REPLY_WORDS.split(/\s+/)
  const words = prompt.toLowerCase().split(/[\s,.!?]+/)
  return words.every((word) => word.length <= 2 || known.includes(word))
}

const prompted = (beacon: Beacon, text: string, origin: string | undefined): Beacon => {
  const typed = PromptText.ofOwner(text, origin)
  if (typed === undefined) return beacon
  const { refusal: _refusal, repliedAt: _repliedAt, ...rest } = beacon
  return beacon.task !== undefined && isShortReply(typed) ? rest : { ...rest, task: task(typed) }
}

export const apply = (beacon: Beacon, event: SessionEvent, now: number): Beacon => {
  switch (event._tag) {
    case "Prompted": {
      const { failure: _failure, handoffAt: _handoffAt, ...rest } = beacon
      return prompted(rest, event.text, event.origin)
    }
    case "Queued":
      return prompted(beacon, event.text, event.origin)
    case "TurnEnded": {
      const { failure: _failure, ...rest } = beacon
      if (event.outcome === "failed")
        return { ...rest, ...(event.failure && { failure: beginning(event.failure, FAILURE_LENGTH) }), repliedAt: now }
      const lastReply = reply(event.reply ?? "")
      // Whoever interrupts a turn is looking at it.
      return lastReply === "" ? rest : { ...rest, lastReply, ...(event.outcome === "answered" && { repliedAt: now }) }
    }
    default:
      return beacon
  }
}
