/**
 * A call to the host belongs to the hook that led to it, even through a timer, for as long as that hook runs.
 * Esc or a newer drawing aborts the hook, and with it the call and any process that it opened.
 */
const jobs: Array<() => void> = []
let wake = (): void => {}

// This loop began outside any hook, and an `await` resumes it there.
void (async () => {
  for (;;) {
    await new Promise<void>((resolve) => (wake = resolve))
    while (jobs.length > 0) jobs.shift()?.()
  }
})()

/** Runs `work` outside any hook, without a call to the host. */
export const detach = <A>(work: () => A | Promise<A>): Promise<A> =>
  new Promise((resolve) => {
    jobs.push(() => resolve((async () => work())()))
    wake()
  })
