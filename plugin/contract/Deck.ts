export interface DeckApi {}
