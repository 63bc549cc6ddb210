/**
 * Import this first in an entry point that never prints a stack. A missing file throws, and Effect creates an error
 * as it loads. To record their stacks, V8 would parse code again that it had taken from its cache.
 */
Error.stackTraceLimit = 0
