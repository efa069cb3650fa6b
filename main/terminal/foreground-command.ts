import type { Command } from '../../preload/contract/pane'
import { Emitter, type Event } from '../base/event'
import { PASSWORD_PROMPT } from '../shell/prompt-guess'
import { escalate, untilEnd, type Execution } from './execution'
import { CTRL_C } from './keys'
import { foregroundOf, readInputMode, sendSignal } from './processes'
import type { ShellProcess } from './shell-process'
import type { Terminal } from './terminal'

const CTRL_BACKSLASH = '\x1c'
/** PowerShell takes a signal on another thread. If its program ends meanwhile, it runs the next statement, or crashes. */
const POWERSHELL_HEAD_START_MS = 500

/** A command of the agent's at the user's prompt. Create it as the command starts, before any of its output. */
export class ForegroundCommand implements Execution {
  readonly id: number
  readonly command: string
  readonly #terminal: Terminal
  readonly #shell: ShellProcess
  readonly #progressed = new Emitter()
  readonly #keysAtStart: number
  #finalOutput = ''
  #interrupting?: Promise<void>
  end?: { exitCode: number; durationMs: number }

  readonly onProgress: Event<void> = this.#progressed.event

  constructor(terminal: Terminal, shell: ShellProcess, { id, text }: Command) {
    this.id = id
    this.command = text
    this.#terminal = terminal
    this.#shell = shell
    this.#keysAtStart = terminal.input.userKeyCount
    const stopFollowing = terminal.onDraw(() => this.#progressed.emit())
    const stopListening = terminal.log.onEnd(({ command, wholeOutput }) => {
      stopFollowing()
      stopListening()
      this.end = command.end
      this.#finalOutput = wholeOutput
      this.#progressed.emit()
    })
  }

  /** The command took the user's shell with it. */
  get hasEndedShell(): boolean {
    return this.#terminal.shell !== this.#shell
  }

  get isFullScreen(): boolean {
    return !this.end && this.#terminal.tracker.isFullScreen
  }

  /** In tmux, any key of the user's may have moved to another pane, where ours would follow. */
  get takesKeys(): boolean {
    const { tracker, input } = this.#terminal
    return !this.end && (!tracker.isInTmux || input.userKeyCount === this.#keysAtStart)
  }

  /** The text before the cursor, where a program that waits for input has put its question. */
  get prompt(): string {
    const { active } = this.#terminal.screen.mirror
    return active.getLine(active.baseY + active.cursorY)?.translateToString(true, 0, active.cursorX) ?? ''
  }

  readOutput(): string {
    return this.end ? this.#finalOutput : this.#terminal.log.readOutput()
  }

  /** A password is read as a whole line with echo off, in whatever language it is asked for. */
  async isReadingPassword(): Promise<boolean> {
    const mode = this.isFullScreen ? undefined : await readInputMode(this.#shell.ttyPath)
    return !this.end && mode?.echoes === false && (mode.readsLines || PASSWORD_PROMPT.test(this.prompt))
  }

  sendKeys(keys: string): void {
    // A program can ask for its arrow keys in another form.
    const { wantsApplicationKeys } = this.#terminal.screen.mirror
    if (this.takesKeys)
      this.#terminal.input.fromAgent(wantsApplicationKeys ? keys.replace(/\x1b\[(?=[A-D])/g, '\x1bO') : keys)
  }

  /** If it is being interrupted, waits for that to take effect. */
  async untilInterrupted(signal: AbortSignal): Promise<void> {
    if (this.#interrupting) await Promise.race([this.#interrupting, untilEnd(this, { signal })])
  }

  interrupt(): Promise<void> {
    const { input, guest } = this.#terminal
    const keysBefore = input.userKeyCount
    const kill = (signal: NodeJS.Signals) => async () => {
      const front = await foregroundOf(this.#shell.pid)
      // The shell is never killed, and nor is a program that the user has taken over.
      const isOurs = !this.end && input.userKeyCount === keysBefore
      if (isOurs && front && front.group !== this.#shell.pid) sendSignal(-front.group, signal)
    }
    const pressCtrlC = async () => {
      const front = await foregroundOf(this.#shell.pid)
      if (this.end) return
      // Windows has no group in front, and there any signal would kill the shell.
      if (front) await this.#dropRestOfList(front.group)
      this.sendKeys(CTRL_C)
    }
    // A guest's processes are out of reach, and a signal here would end the connection instead.
    const steps = guest
      ? [CTRL_C, CTRL_C, CTRL_BACKSLASH].map((key) => () => input.userKeyCount === keysBefore && this.sendKeys(key))
      : [pressCtrlC, kill('SIGTERM'), kill('SIGKILL')]
    this.#interrupting ??= escalate(this, steps).finally(() => (this.#interrupting = undefined))
    return this.#interrupting
  }

  /**
   * A program that ends cleanly on Ctrl-C would let the rest of a list run. Told first, the shell drops the rest, and so
   * does the subshell of an isolated command.
   */
  async #dropRestOfList(frontGroup: number): Promise<void> {
    sendSignal(this.#shell.pid, 'SIGINT')
    sendSignal(frontGroup, 'SIGURG')
    if (this.#terminal.dialect === 'powershell') await untilEnd(this, { timeoutMs: POWERSHELL_HEAD_START_MS })
  }
}
