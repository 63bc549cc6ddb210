export interface HudApi {}
