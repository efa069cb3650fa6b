import os from 'node:os'
import { Emitter } from '../../base/event'
import type { Helper } from '../../base/helper'
import { startHelper, type Host } from '../../base/host'
import { log } from '../../base/log'
import { reportSchema, type Generation, type Outcome, type Report } from './protocol'

/** Main's hold on one process with one model. It is dead after any failure, and a new one takes its place. */
export class ModelProcess {
  readonly #child: Helper
  readonly #reported = new Emitter<Report>()
  #isAlive = true

  constructor(host: Host) {
    this.#child = startHelper(host, 'model-worker', {
      onStart: lowerPriority,
      onMessage: (message) => this.#reported.emit(reportSchema.parse(message)),
      onEnd: (how) => {
        const cause = how === 'SIGKILL' ? 'was killed, perhaps for lack of memory' : `crashed (${how})`
        this.#fail(
          `The built-in model's process ${cause}. Your shells are unharmed. Ask again, or choose a smaller model.`,
        )
      },
    })
  }

  get isAlive(): boolean {
    return this.#isAlive
  }

  /** Resolves when the process is free again, also after `signal` has cancelled the job. */
  run(order: Generation, listen: (report: Report) => void, signal: AbortSignal, stallMs: number): Promise<Outcome> {
    const stalled = `The built-in model made no progress for ${stallMs / 1000} seconds, so it was stopped. Choose a smaller one, or allow longer in Settings.`
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#fail(stalled), stallMs)
      const stopListening = this.#reported.event((report) => {
        timer.refresh()
        if (report.kind !== 'ended' && report.kind !== 'overflowed' && report.kind !== 'failed') return listen(report)
        clearTimeout(timer)
        stopListening()
        signal.removeEventListener('abort', this.cancel)
        if (report.kind === 'failed') this.#fail(report.reason)
        resolve(report)
      })
      signal.addEventListener('abort', this.cancel)
      this.#child.send(order)
    })
  }

  readonly cancel = (): void => this.#child.send({ kind: 'cancel' })

  close(): void {
    this.#end('The built-in model was unloaded. Ask again.')
  }

  #fail(reason: string): void {
    if (this.#isAlive) log.info(reason)
    this.#end(reason)
  }

  #end(reason: string): void {
    if (!this.#isAlive) return
    this.#isAlive = false
    this.#child.kill()
    this.#reported.emit({ kind: 'failed', reason })
  }
}

function lowerPriority(pid: number): void {
  try {
    os.setPriority(pid, os.constants.priority.PRIORITY_BELOW_NORMAL)
  } catch {
    // It has inherited an even lower one.
  }
}
