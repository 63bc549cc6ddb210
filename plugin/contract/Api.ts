import type { SoApi, WatchdeckApi } from "../api.d.ts"

export type { SoBeacon } from "../api.d.ts"

export interface PublicApi extends Omit<WatchdeckApi, "version"> {
  readonly soBeacons: SoApi["beacons"]
  readonly soProfile: SoApi["profile"]
}
