import { isShell, programName, startsShell } from '../shell/dialect'
import type { StartInference } from '../shell/start-inference'
import type { Mirror } from './mirror'
import { folderOf, foregroundOf, groupsInSession } from './processes'
import type { ShellProcess } from './shell-process'
import { HOOKS_LOST, type ShellTracker } from './shell-tracker'

/** The first look after output seems immediate. The others find a silent program that was slow to start. */
const LOOK_DELAYS_MS = [150, 500, 2000]
/** A start-up file may replace the shell, as `exec tmux` does. A merely slow one recovers at its first prompt. */
const FIRST_PROMPT_TIMEOUT_MS = 5000
const JOB_POLL_MS = 2000

/**
 * Asks the operating system what the hooks cannot tell: that they are gone, and then the folder and the program in
 * front. It looks only after output and while there are jobs, so an idle pane costs nothing.
 */
export class ForegroundWatch {
  readonly #process: ShellProcess
  readonly #tracker: ShellTracker
  readonly #mirror: Mirror
  readonly #starts?: StartInference
  readonly #firstPrompt: NodeJS.Timeout
  readonly #stopListening: () => void
  #jobPoll?: NodeJS.Timeout
  #look?: { timer: NodeJS.Timeout; turn: number }

  constructor(process: ShellProcess, tracker: ShellTracker, mirror: Mirror, starts?: StartInference) {
    this.#process = process
    this.#tracker = tracker
    this.#mirror = mirror
    this.#starts = starts
    this.#firstPrompt = setTimeout(() => {
      if (tracker.state.kind !== 'starting') return
      tracker.enter({ kind: 'unintegrated', reason: 'The shell has not shown a prompt with its hooks yet.' })
      this.lookSoon()
    }, FIRST_PROMPT_TIMEOUT_MS)
    this.#stopListening = tracker.onChange(() => this.#pollWhileThereAreJobs())
    this.lookSoon()
  }

  lookSoon(): void {
    if (this.#look?.turn !== 0) this.#planLook(0)
  }

  dispose(): void {
    clearTimeout(this.#firstPrompt)
    this.#stopListening()
    clearInterval(this.#jobPoll)
    clearTimeout(this.#look?.timer)
  }

  #planLook(turn: number): void {
    clearTimeout(this.#look?.timer)
    const delayMs = LOOK_DELAYS_MS[turn]
    const look = () => {
      this.#planLook(turn + 1)
      void this.#lookNow()
    }
    this.#look = delayMs === undefined ? undefined : { turn, timer: setTimeout(look, delayMs) }
  }

  #pollWhileThereAreJobs(): void {
    if (this.#tracker.jobs > 0) {
      this.#jobPoll ??= setInterval(() => void this.#lookNow(), JOB_POLL_MS)
    } else {
      clearInterval(this.#jobPoll)
      this.#jobPoll = undefined
    }
  }

  async #lookNow(): Promise<void> {
    const tracker = this.#tracker
    const { state } = tracker
    const { pid, plan, stack } = this.#process
    // This machine's processes say nothing about a guest.
    if (stack.front.guest) return
    if (state.kind === 'running' && this.#mirror.wantsBracketedPaste) {
      // A line editor is reading, and it belongs to a shell: one started through an alias such as `reload`.
      const front = await foregroundOf(pid)
      if (tracker.state !== state || !startsShell(front?.commandLine ?? '')) return
      tracker.enter({ kind: 'unintegrated', reason: HOOKS_LOST })
    } else if (state.kind === 'unintegrated') {
      const front = await foregroundOf(pid)
      const name = front?.commandLine.split(' ')[0] ?? ''
      const isIdle = startsShell(front?.commandLine ?? '') || (front?.group === pid && plan.args.includes('-l'))
      const cwd = await folderOf(front && isIdle && isShell(name) ? front.group : pid)
      // Counting jobs reads every process, and a program in front already counts as work in progress.
      const groups = isIdle ? await groupsInSession(pid) : undefined
      if (tracker.state !== state) return
      if (groups) tracker.jobs = groups.filter((group) => group !== front?.group).length
      tracker.cwd = cwd ?? tracker.cwd
      tracker.enter({ ...state, program: isIdle ? undefined : programName(name) || undefined })
    } else if (this.#starts) {
      await this.#lookAtSh(this.#starts)
    } else if (state.kind === 'prompt' && tracker.jobs > 0) {
      // The shell would not tell us before its next prompt that the last job has ended.
      const groups = await groupsInSession(pid)
      if (tracker.state !== state || groups.length > 0) return
      tracker.jobs = 0
      tracker.enter(state)
    }
  }

  /** The prompt of sh tells neither of its jobs, nor of a command that prints nothing, nor that it has been replaced. */
  async #lookAtSh(starts: StartInference): Promise<void> {
    const tracker = this.#tracker
    const { state } = tracker
    const { pid } = this.#process
    const [front, groups] = await Promise.all([foregroundOf(pid), groupsInSession(pid)])
    if (!front || tracker.state !== state || state.kind === 'starting') return
    tracker.jobs = groups.filter((group) => group !== front.group).length
    const isIdle = front.group === pid && startsShell(front.commandLine)
    if (state.kind !== 'running' && !isIdle) tracker.handle(starts.startOf(front.commandLine))
    else if (state.kind === 'running' && isIdle && this.#mirror.normal.cursorX > 0)
      tracker.enter({ kind: 'unintegrated', reason: HOOKS_LOST })
    else tracker.enter(state)
  }
}
