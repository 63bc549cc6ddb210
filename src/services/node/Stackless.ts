/**
 * Import this first in an entry point that never prints a stack. Each missing file is an exception, Effect makes one
 * as it loads, and to give them stacks V8 parses code again that it had taken from its cache.
 */
Error.stackTraceLimit = 0
