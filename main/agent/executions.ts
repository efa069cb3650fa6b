import { Failure } from '../base/failure'
import { fenced, headAndTail, OMISSION, revealInvisible } from '../base/text'
import { unlessAborted } from '../base/wait'
import type { Execution } from '../terminal/execution'
import { ForegroundCommand } from '../terminal/foreground-command'
import type { Job, Jobs } from '../terminal/jobs'
import type { ToolResult } from './tool'

/** Each may hold megabytes of output. */
const MAX_ENDED = 20

/** The commands that the agent has started in a pane, and how much of each one's output the model has been told. */
export class Executions {
  readonly #jobs: Jobs
  readonly #pageChars: () => number
  readonly #byId = new Map<number, Execution>()
  readonly #reported = new WeakMap<Execution, string>()
  readonly #leftBy = new WeakMap<Execution, Promise<Job | undefined>>()

  constructor(jobs: Jobs, pageChars: () => number) {
    this.#jobs = jobs
    this.#pageChars = pageChars
  }

  /** The agent's command that has the terminal now. */
  get foreground(): ForegroundCommand | undefined {
    return [...this.#byId.values()].find(
      (each): each is ForegroundCommand => each instanceof ForegroundCommand && !each.end,
    )
  }

  /** A job takes the place of the command that it came from. The one that it `leaves` does so once its end is reported. */
  add(execution: Execution, leaves?: Promise<Job | undefined>): void {
    if (leaves) this.#leftBy.set(execution, leaves)
    this.#byId.set(execution.id, execution)
    const ended = [...this.#byId.values()].filter(({ end }) => end)
    for (const { id } of ended.slice(0, -MAX_ENDED)) this.#byId.delete(id)
  }

  /** With no id, the one in front, or else the newest. */
  get(id?: number): Execution {
    const found = id === undefined ? (this.foreground ?? [...this.#byId.values()].at(-1)) : this.#byId.get(id)
    if (found) return found
    const jobs = this.#jobs.running.map((job) => job.id).join(', ')
    throw new Failure(`There is no such command.${jobs && ` The background jobs are ${jobs}.`}`)
  }

  /** Like `get`, but a command that has left a job gives that, also before the model has been told of it. */
  getRunning(id?: number): Execution {
    const execution = this.get(id)
    return this.#jobs.find(execution.id) ?? execution
  }

  /** Where the execution stands, with the output that is new since the last report. */
  async report(execution: Execution, signal: AbortSignal): Promise<ToolResult> {
    const { id, end } = execution
    const command = revealInvisible(execution.command)
    const output = this.describeOutput(execution)
    const isInFront = execution instanceof ForegroundCommand
    if (end) {
      const status = end.exitCode === undefined ? 'It has ended.' : `Exit code: ${end.exitCode}`
      const lost = isInFront && execution.hasEndedShell ? `\n${SHELL_REPLACED}` : ''
      const left = await this.#handOverToJob(execution, signal)
      return {
        text: `${output}\n${status}${lost}${left}`,
        step: { kind: 'ran', command, ...end, isBackground: !isInFront },
      }
    }
    const status = !isInFront
      ? `It is still running, as background job ${id}. Use wait or interrupt with that id.`
      : execution.isFullScreen
        ? 'It is still running, and fills the screen. Use send_keys to drive or quit it, or interrupt.'
        : 'It is still running. Use wait, send_keys or interrupt.'
    return { text: `${output}\n${status}`, step: { kind: 'running', command, isBackground: !isInFront } }
  }

  hasReported(execution: Execution): boolean {
    return this.#reported.has(execution)
  }

  describeOutput(execution: Execution): string {
    const whole = execution.readOutput()
    const before = this.#reported.get(execution) ?? ''
    this.#reported.set(execution, whole)
    if (whole === before) return before ? 'No new output.' : 'No output.'
    // The last line is told again, since it may have grown or been redrawn.
    const settled = before.slice(0, before.lastIndexOf('\n') + 1)
    const skipped = whole.startsWith(settled) ? settled : ''
    const fresh = whole.slice(skipped.length)
    const shown = headAndTail(fresh, this.#pageChars())
    const output = `${skipped ? 'New output' : 'Output'}:\n${fenced(shown)}`
    if (shown === fresh) return output
    const firstCut = (skipped + shown.slice(0, shown.indexOf(OMISSION) - 1)).split('\n').length
    return `${output}\nFor the part left out, use read_output with id ${execution.id} and from_line ${firstCut}.`
  }

  async #handOverToJob(ended: Execution, signal: AbortSignal): Promise<string> {
    const leaves = this.#leftBy.get(ended)
    // A Stop does not wait for a slow prompt. The job is listed all the same.
    const job = leaves && (await unlessAborted(leaves, signal).catch(() => undefined))
    if (!job || job.end) return ''
    this.add(job)
    return `\nIt left background job ${job.id} running.`
  }
}

const SHELL_REPLACED =
  'The command ended the shell. A new one has started in the same folder, with its variables reset.'
