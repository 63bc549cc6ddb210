/** What happens in a session. The mod and the classic hooks both translate the host's events into these. */
export type { Call, SessionEvent } from "../../../plugin/contract/Session.ts"
