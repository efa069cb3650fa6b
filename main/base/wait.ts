import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { Emitter, type Event } from './event'

export interface Patience {
  signal?: AbortSignal
  timeoutMs?: number
}

/** The first value that `pick` makes of an event, or undefined if the signal or the timeout comes first. */
export function waitFor<T, R>(
  event: Event<T>,
  pick: (value: T) => R | undefined,
  { signal, timeoutMs }: Patience = {},
): Promise<R | undefined> {
  if (signal?.aborted) return Promise.resolve(undefined)
  return new Promise((resolve) => {
    const settle = (result?: R) => {
      unsubscribe()
      clearTimeout(timer)
      signal?.removeEventListener('abort', giveUp)
      resolve(result)
    }
    const giveUp = () => settle()
    const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs)
    signal?.addEventListener('abort', giveUp)
    const unsubscribe = event((value) => {
      const result = pick(value)
      if (result !== undefined) settle(result)
    })
  })
}

/** Waits until `holds`, which is checked now and at each event. False if patience ran out first. */
export async function waitUntil(event: Event<unknown>, holds: () => boolean, patience?: Patience): Promise<boolean> {
  return holds() || ((await waitFor(event, () => holds() || undefined, patience)) ?? false)
}

/** Waits until the time that `until` gives, on the clock of `performance.now`. That time may move on meanwhile. */
export async function pause(until: () => number, signal?: AbortSignal): Promise<void> {
  for (let left; (left = until() - performance.now()) > 0 && !signal?.aborted;) {
    await sleep(left, undefined, { signal }).catch(() => undefined)
  }
}

/** Sleeps, and then lets what has arrived be read. Timers come before input, so on a busy machine nothing may have been. */
export async function waitForInput(ms: number): Promise<void> {
  await sleep(ms)
  await nextTurn()
}

/** Rejects with the signal's reason as soon as it aborts. The work itself goes on, and its outcome is dropped. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const settled = new Emitter()
  const announce = () => settled.emit()
  work.then(announce, announce)
  await waitFor(settled.event, () => true, { signal })
  signal.throwIfAborted()
  return work
}
