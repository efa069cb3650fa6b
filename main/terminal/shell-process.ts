import { randomBytes } from 'node:crypto'
import os from 'node:os'
import { spawn, type IPty } from 'node-pty'
import type { Size } from '../../preload/contract/pane'
import { Emitter, type Event } from '../base/event'
import { Failure, messageOf } from '../base/failure'
import type { Host } from '../base/host'
import { waitUntil } from '../base/wait'
import { confineShell, type Confinement } from '../shell/confinement'
import { withoutInheritedDescriptors } from '../shell/descriptors'
import { EDITOR_OFF, planLaunch, type LaunchPlan } from '../shell/launch-plan'
import { findProgram } from '../shell/locate'
import { MarkScanner, type Mark } from '../shell/marks'
import { ptyOptions } from '../shell/windows-launch'
import type { Guest } from './guest'
import { Mailbox } from './mailbox'
import { childrenOf, eldestDescendant, foregroundOf, groupsInSession, sendSignal } from './processes'
import { PtyWriter } from './pty-writer'
import { ShellStack } from './shell-stack'
import { isUnixPty, readInGulps } from './unix-pty'

export interface Launch {
  /** A path, or a name on PATH. */
  program: string
  /** With arguments, even none, the program is run as given instead of as a login shell. */
  args?: string[]
  cwd: string
  /** On top of the user's environment. */
  env?: Record<string, string>
  /** The sandbox that holds the program, and all that is started for it. */
  confinement?: Confinement
}

export interface Exit {
  /** As a shell would report it: 128 and the signal's number for a process that was killed. */
  exitCode: number
  signal?: string
  /** The program was run as given, not as a login shell. */
  wasCommand: boolean
}

/** Time for a shell to save its history and pass the hang-up on to its jobs. */
const HANG_UP_GRACE_MS = 1500
const GROUP_POLL_MS = 20

/** One shell in one PTY, from launch to the end of everything that it runs in front. */
export class ShellProcess {
  readonly mailbox: Mailbox
  readonly confinement?: Confinement
  readonly nonce = randomBytes(12).toString('hex')
  readonly stack = new ShellStack()
  readonly #plan: LaunchPlan
  readonly #scanner = new MarkScanner(this.nonce)
  readonly #pty: IPty
  /** Absent on Windows. */
  readonly #writer?: PtyWriter
  readonly #output = new Emitter<(string | Mark)[]>()
  readonly #exited = new Emitter<Exit>()
  #isAlive = true
  #pid?: number

  readonly onOutput: Event<(string | Mark)[]> = this.#output.event
  readonly onExit: Event<Exit> = this.#exited.event

  /** Throws a Failure if the program cannot be started. */
  constructor({ program, args, cwd, env, confinement }: Launch, size: Size, host: Host) {
    this.confinement = confinement
    const file = findProgram(program, host)
    if (!file) {
      const remedy = args ? 'Check the name.' : 'Install it, or choose another shell in Settings.'
      throw new Failure(`Could not find ${program}, or it is not a program. ${remedy}`)
    }
    let mailbox: Mailbox | undefined
    try {
      this.mailbox = mailbox = new Mailbox()
      this.#plan = planLaunch(
        { file, args, cwd, env, mailbox: mailbox.folder },
        { ...host, env: { ...host.env, ...env } },
      )
      // Through a file, because a process's first environment stays readable for as long as it lives.
      mailbox.put('nonce', `${this.nonce}\n`)
      const shell = confinement
        ? confineShell(this.#plan, cwd, mailbox.folder, confinement, host)
        : { ...this.#plan, cwd }
      const child = withoutInheritedDescriptors(shell, host)
      this.#pty = spawn(child.file, child.args, {
        ...size,
        cwd: child.cwd,
        env: child.env,
        ...ptyOptions(host.platform),
      })
    } catch (error) {
      mailbox?.dispose()
      throw new Failure(`Could not start ${program} (${messageOf(error)}). Mend that, and try again.`)
    }

    const pty = this.#pty
    const receive = (text: string) => this.#output.emit(this.#scanner.scan(text))
    if (isUnixPty(pty)) {
      const writer = (this.#writer = new PtyWriter(pty.fd, pty.ptsName))
      pty.on('close', () => writer.close())
      readInGulps(pty, receive)
    } else pty.onData(receive)
    this.#pty.onExit(({ exitCode, signal }) => {
      this.#isAlive = false
      this.#writer?.close()
      this.mailbox.dispose()
      const name = Object.entries(os.constants.signals).find(([, number]) => number === signal)?.[0]
      this.#exited.emit({ exitCode: signal ? 128 + signal : exitCode, signal: name, wasCommand: args !== undefined })
    })
  }

  /** How the shell in front was started, as far as we know. */
  get plan(): LaunchPlan {
    const { dialect, isEditorOff } = this.stack.front
    if (isEditorOff) return { ...this.#plan, integration: { kind: 'prompt', reason: EDITOR_OFF } }
    const { integration } = this.#plan
    const isAsLaunched = !dialect || (integration.kind === 'hooks' && integration.dialect === dialect)
    return isAsLaunched ? this.#plan : { ...this.#plan, file: dialect, integration: { kind: 'hooks', dialect } }
  }

  /** That of the innermost shell with hooks that is no guest. */
  get pid(): number {
    return this.stack.nestedPid ?? this.#ownPid
  }

  /** Until a sandbox has started the shell, the sandbox stands in for it. */
  get #ownPid(): number {
    this.#pid ??= eldestDescendant(this.#pty.pid, this.confinement?.depth ?? 0)
    return this.#pid ?? this.#pty.pid
  }

  get ttyPath(): string | undefined {
    return isUnixPty(this.#pty) ? this.#pty.ptsName : undefined
  }

  /** From now on, marks with the guest's nonce count too. */
  invite(guest: Guest): void {
    this.#scanner.admit(guest.nonce)
    this.stack.invite(guest)
  }

  write(data: string | Buffer): void {
    if (this.#isAlive) (this.#writer ?? this.#pty).write(data)
  }

  /** Throws a Failure if the program has left too much input unread. */
  requireRoom(): void {
    this.#writer?.requireRoom()
  }

  resize({ cols, rows }: Size): void {
    try {
      if (this.#isAlive) this.#pty.resize(cols, rows)
    } catch {
      // The PTY closes a moment before the exit is reported.
    }
  }

  setPaused(paused: boolean): void {
    if (paused) this.#pty.pause()
    else this.#pty.resume()
  }

  /** Hangs up, as closing any terminal does, and then kills the shell and its foreground job if they stay. */
  async close(): Promise<void> {
    if (!this.#isAlive) return
    this.setPaused(false)
    const hasExited = (timeoutMs: number) => waitUntil(this.onExit, () => !this.#isAlive, { timeoutMs })
    if (process.platform === 'win32') {
      this.#pty.kill()
      await hasExited(HANG_UP_GRACE_MS)
      return
    }

    const front = -((await foregroundOf(this.#ownPid))?.group ?? this.#ownPid)
    // bash, zsh and fish hang up their own jobs and spare disowned ones. A shell such as dash leaves them all running.
    const jobs = this.#plan.integration.kind === 'hooks' ? [] : await childrenOf(this.#ownPid)
    // Nothing may outlive a sandbox's tab, and Seatbelt has no namespace that would take the rest down with the shell.
    const confined = this.confinement ? await groupsInSession(this.#ownPid) : []
    for (const target of [this.#ownPid, front, ...jobs.map((job) => -job)]) sendSignal(target, 'SIGHUP')

    const deadline = performance.now() + HANG_UP_GRACE_MS
    if (!(await hasExited(HANG_UP_GRACE_MS))) sendSignal(this.#ownPid, 'SIGKILL')
    while (sendSignal(front, 0) && performance.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, GROUP_POLL_MS))
    }
    for (const target of [front, ...confined.map((group) => -group)]) sendSignal(target, 'SIGKILL')
    await hasExited(HANG_UP_GRACE_MS)
  }
}
