export interface GuardApi {}
