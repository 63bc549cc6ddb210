/** What happens in a session. The bridge and the classic hooks both translate the host's events into these. */
export type { Call, SessionEvent } from "../../bridge/protocol.d.ts"
