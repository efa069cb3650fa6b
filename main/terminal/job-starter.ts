import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { waitForInput } from '../base/wait'
import { isOneJob } from '../shell/command-traits'
import type { Dialect } from '../shell/dialect'
import { backgroundScript, environmentScript, oneShotArguments, UNATTENDED } from '../shell/invocation'
import type { CommandRunner, Entry } from './command-runner'
import { untilEnd, type Execution } from './execution'
import type { ForegroundCommand } from './foreground-command'
import type { Job } from './jobs'
import { foregroundOf, groupsInSession, groupsSince, isListening, takeCensus, type Census } from './processes'
import { PtyJob } from './pty-job'
import { ShellJob } from './shell-job'
import type { ShellProcess } from './shell-process'
import type { Terminal } from './terminal'
import { MARK_TRAVEL_MS } from './typed-ahead'

const CTRL_Z = '\x1a'
const SUSPEND_TIMEOUT_MS = 3000
/** 128 and SIGTSTP, on macOS and on Linux. */
const SUSPENDED = [146, 148]
const NO_JOBS_IN_A_GUEST =
  'Background jobs cannot be followed in this shell. End the command with `>FILE 2>&1 &` instead, and stop it with kill.'
const CANNOT_FOLLOW =
  'It has started, but cannot be followed, because the user ran a command at the same moment. `jobs` lists it.'

/** The three ways in which something of the agent's becomes a listed background job. */
export class JobStarter {
  readonly #terminal: Terminal
  readonly #runner: CommandRunner
  readonly #host: Host

  constructor(terminal: Terminal, runner: CommandRunner, host: Host) {
    this.#terminal = terminal
    this.#runner = runner
    this.#host = host
  }

  /** Starts `run` beside the user's shell, with that shell's folder and environment. The user is shown `command`. */
  async start(command: string, run: string, signal: AbortSignal): Promise<Job> {
    const { shell, dialect } = await this.#runner.untilReady(signal)
    if (this.#terminal.guest) throw new Failure(NO_JOBS_IN_A_GUEST)
    if (shell.confinement) return this.#startInside(shell, command, run, signal)
    const entry = await this.#runner.start({ command, script: environmentScript, note: 'background job' }, signal)
    await untilEnd(entry, { signal })
    signal.throwIfAborted()
    const variables = shell.mailbox
      .take('run.env')
      .split('\0')
      .flatMap((pair): [string, string][] => {
        const equals = pair.indexOf('=')
        return equals > 0 ? [[pair.slice(0, equals), pair.slice(equals + 1)]] : []
      })
    if (variables.length === 0) throw new Failure("Could not read the shell's environment with `env -0`.")
    const args = oneShotArguments(run, dialect)
    const env = { ...Object.fromEntries(variables), ...UNATTENDED }
    const launch = { program: shell.plan.file, args, env, cwd: this.#terminal.tracker.cwd }
    return this.#list(new PtyJob(entry.id, command, launch, { ...this.#host, env }))
  }

  /** Starts a command that uses `&`. `leaves` is what it has left running when it ends, as a listed job. */
  async startAndFollow(entry: Entry, signal: AbortSignal) {
    const { running, before } = await this.#startAfterCensus(entry, signal)
    return { running, leaves: this.#listLeftovers(running, before) }
  }

  /**
   * Only a server is moved, because the shell keeps a background job's exit code to itself and a build's is needed. A
   * program that shows a question or fills the screen wants the keyboard, and would only stop there.
   */
  async canMoveToBackground({ command, prompt, isFullScreen }: ForegroundCommand): Promise<boolean> {
    const { dialect, shell, guest } = this.#terminal
    const front = shell && (await foregroundOf(shell.pid))
    if (!dialect || guest || !front || prompt || isFullScreen) return false
    return isOneJob(command, dialect, front.commandLine) && isListening(front.group)
  }

  /** Does what a user would: Ctrl-Z, then `bg`. Undefined if the command ended first. */
  async moveToBackground(running: ForegroundCommand, signal: AbortSignal): Promise<Job | undefined> {
    const session = this.#terminal.shell?.pid ?? 0
    const group = (await foregroundOf(session))?.group ?? session
    const output = running.readOutput()
    if (group !== session) running.sendKeys(CTRL_Z)
    if (!(await untilEnd(running, { timeoutMs: SUSPEND_TIMEOUT_MS }))) {
      throw new Failure('The last command is still running, and could not be moved to the background.')
    }
    if (group === session || !(await groupsInSession(session)).includes(group)) return undefined
    const job = this.#list(new ShellJob(running, output, session, [group]))
    // Not with the step's signal: a Stop at this moment would leave the server suspended.
    const resumed = await this.#runner.start(
      { command: 'bg', script: () => 'builtin bg\n' },
      new AbortController().signal,
    )
    await untilEnd(resumed, { signal })
    return job
  }

  /**
   * A second sandbox would have its own network, /tmp and processes, so the shell could not reach a server in it. As the
   * shell's own child the job is confined from birth, and the shell's environment never has to leave the sandbox.
   */
  async #startInside({ plan }: ShellProcess, command: string, run: string, signal: AbortSignal): Promise<Job> {
    const script = (dialect: Dialect) => backgroundScript(plan.file, run, dialect)
    const { running, before } = await this.#startAfterCensus({ command, script, note: 'background job' }, signal)
    await untilEnd(running, { signal })
    const groups = await this.#groupsLeftBy(running, before, signal)
    if (!groups) throw new Failure(CANNOT_FOLLOW)
    return this.#list(new ShellJob(running, running.readOutput(), before.leader, groups))
  }

  /** Any earlier, the census would miss a job that the user starts while the command waits for its turn. */
  async #startAfterCensus(entry: Entry, signal: AbortSignal) {
    let before: Census = { leader: 0, groups: [] }
    const prepare = async () => (before = await takeCensus(this.#terminal.shell?.pid ?? 0))
    const running = await this.#runner.start({ ...entry, prepare }, signal)
    return { running, before }
  }

  async #listLeftovers(origin: Execution, before: Census): Promise<Job | undefined> {
    await untilEnd(origin, {})
    if (SUSPENDED.includes(origin.end?.exitCode ?? 0)) return undefined
    const groups = await this.#groupsLeftBy(origin, before)
    return groups?.length ? this.#list(new ShellJob(origin, origin.readOutput(), before.leader, groups)) : undefined
  }

  /** Undefined if a line that the user typed ahead may have started some of them, since Stop must never end those. */
  async #groupsLeftBy(origin: Execution, before: Census, signal?: AbortSignal): Promise<number[] | undefined> {
    await this.#runner.untilSettled(signal)
    const started = await groupsSince(before)
    // A key of the user's may have opened an editor, which no mark announces.
    const front = await foregroundOf(before.leader)
    const groups = started.filter((group) => group !== front?.group)
    return groups.length === 0 || (await this.#isLastToStart(origin)) ? groups : undefined
  }

  async #isLastToStart({ id }: Execution): Promise<boolean> {
    await waitForInput(MARK_TRAVEL_MS)
    const { running, finished } = this.#terminal.log
    return (running ?? finished.at(-1))?.id === id
  }

  #list(job: Job): Job {
    this.#terminal.jobs.add(job)
    return job
  }
}
