import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { explain, Failure } from '../base/failure'
import { isInside } from '../base/paths'
import type { Recording, Work } from '../checkpoints/recording'
import { nameOf } from '../git/names'
import { untilEnd, type Execution } from '../terminal/execution'
import type { Terminal } from '../terminal/terminal'
import type { Executions } from './executions'
import type { ToolResult } from './tool'

/** A stopped command is cleaning up, which is still the agent's doing. Past this, it is taken not to stop. */
const STOP_PATIENCE_MS = 10_000

/** Decides when one goal's snapshots are taken: around each step that may change files, and for as long as its command runs. */
export class Recorder {
  readonly #recording: Recording
  readonly #terminal: Terminal
  readonly #executions: Executions
  readonly #stopFollowing: (() => void)[]
  #front?: { execution: Execution; stepId: string }
  #state: 'between' | 'in-step' | 'ended' = 'between'

  constructor(recording: Recording, terminal: Terminal, executions: Executions) {
    this.#recording = recording
    this.#terminal = terminal
    this.#executions = executions
    this.#stopFollowing = [
      terminal.jobs.onChange(() => void this.#follow()),
      terminal.log.onBegin(({ by }) => by === 'user' && recording.noteOverlap()),
    ]
    void this.#follow()
  }

  /** Whether a command or an edit of the agent's may be changing files now. */
  get isWorking(): boolean {
    return this.#state === 'in-step' || (this.#state === 'between' && this.#ongoingStep() !== undefined)
  }

  /** `file` is the real path of the only file that the step can touch. Throws a Failure if no snapshot can be taken first. */
  async step(file: string | undefined, run: () => Promise<ToolResult> | ToolResult): Promise<ToolResult> {
    const { root } = this.#recording.store
    if (file !== undefined && !isInside(file, root)) return run()
    const stepId = randomUUID()
    const before = this.#executions.foreground
    this.#state = 'in-step'
    try {
      await this.#recording.cut({ stepId, file: file && nameOf(path.relative(root, file)) }).catch((error: unknown) => {
        throw new Failure(`It could not be undone, since no snapshot can be taken. ${explain(error)}`)
      })
      return { ...(await run()), stepId }
    } finally {
      const execution = this.#executions.foreground
      if (execution && execution !== before) {
        this.#front = { execution, stepId }
        void untilEnd(execution, {}).then(() => this.#follow())
      }
      this.#state = 'between'
      await this.#follow()
    }
  }

  /** For what the user has Pilotfish do to files between two steps. */
  async aside<T>(action: () => Promise<T>): Promise<T> {
    await this.#recording.cut()
    try {
      return await action()
    } finally {
      await this.#follow()
    }
  }

  async end(wasStopped: boolean): Promise<void> {
    this.#state = 'ended'
    const front = this.#front?.execution
    if (wasStopped && front) await untilEnd(front, { timeoutMs: STOP_PATIENCE_MS })
    for (const stop of this.#stopFollowing) stop()
    await this.#recording.end()
  }

  #ongoingStep(): Work | undefined {
    return this.#front && !this.#front.execution.end ? { stepId: this.#front.stepId } : undefined
  }

  /** Between steps, time is the user's unless something of the agent's still runs. */
  async #follow(): Promise<void> {
    if (this.#state !== 'between') return
    const isAnythingRunning = this.#terminal.jobs.running.length > 0 || this.#executions.foreground !== undefined
    const next = this.#ongoingStep() ?? (isAnythingRunning ? { stepId: randomUUID(), isBackground: true } : undefined)
    // The next cut makes up for this one, or says why it cannot.
    await this.#recording.cut(next).catch(() => undefined)
  }
}
