export interface CarryApi {}
