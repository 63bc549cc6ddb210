import type { Start } from "../contract/App.ts"
export declare const start: Start
