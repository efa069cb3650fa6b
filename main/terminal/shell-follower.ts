import { posix } from 'node:path'
import type { Mark } from '../shell/marks'
import type { CommandLog } from './command-log'
import type { Guest } from './guest'
import type { Screen } from './screen'
import type { ShellProcess } from './shell-process'
import { HOOKS_LOST, type ShellTracker } from './shell-tracker'

/** What a shell reports of a command that lost its terminal. */
const HUNG_UP = 129
/** A tmux whose connection dropped could not switch off its mouse reports, its modes or its screen. */
const LEAVE_TMUX = '\x1b[?1000l\x1b[?1049l\x1b[!p'

/** Decides which shell is in front, and passes only that one's marks on to the tracker. */
export class ShellFollower {
  readonly #shell: ShellProcess
  readonly #tracker: ShellTracker
  readonly #log: CommandLog
  readonly #screen: Screen

  constructor(shell: ShellProcess, tracker: ShellTracker, log: CommandLog, screen: Screen) {
    this.#shell = shell
    this.#tracker = tracker
    this.#log = log
    this.#screen = screen
    // A connection that drops in the middle of a chain leaves nobody to tell us. The next prompt undoes a wrong guess.
    shell.stack.onSilence(() => tracker.isEditing && tracker.enter({ kind: 'unintegrated', reason: HOOKS_LOST }))
  }

  handle(mark: Mark): void {
    const shell = this.#shell
    const { stack } = shell
    const guest = stack.guestOf(mark.guest)
    if (mark.kind === 'fetch') return guest && shell.write(guest.deliver())
    if (stack.isInvited(guest)) {
      if (mark.kind === 'hello') guest?.greet(mark)
      if (mark.kind !== 'prompt') return
      this.#tracker.tmux.noteAnswer()
      return this.#prompt(mark, guest)
    }
    const sender = stack.innermostOf(guest)
    if (!sender) return
    if (sender !== stack.front) {
      const wasInTmux = this.#tracker.isInTmux
      stack.returnTo(sender)
      this.#afterLeaving(HUNG_UP)
      if (wasInTmux && this.#tracker.isFullScreen) this.#screen.print(LEAVE_TMUX)
    }
    if (mark.kind === 'prompt') this.#prompt(mark, guest)
    else if (mark.kind !== 'exit') this.#tracker.handle(mark)
    else if (guest && mark.pid === sender.pid) {
      stack.dropFront()
      this.#afterLeaving(mark.exitCode)
    }
  }

  #prompt(mark: Extract<Mark, { kind: 'prompt' }>, guest?: Guest): void {
    const { stack, mailbox, confinement } = this.#shell
    const tracker = this.#tracker
    const before = stack.front
    before.cwd = tracker.cwd
    // A sandbox numbers its processes itself, and what runs in it must not choose whom we signal.
    if (!confinement) stack.raise(guest, mark.dialect, mark.pid)
    stack.front.isEditorOff = mark.isEditorOff
    if (!guest && (stack.front !== before || tracker.state.kind !== 'prompt')) mailbox.remove('nonce')
    // The command that led to this shell has done its work, and what runs here is logged in its place.
    this.#log.end(0)
    tracker.isInTmux = guest?.isInTmux ?? false
    tracker.handle(guest?.remote ? { ...mark, cwd: `${guest.remote.name}:${posix.resolve('/', mark.cwd)}` } : mark)
  }

  /** The shell below has the terminal again, or a shell between the two that has no hooks. */
  #afterLeaving(exitCode: number): void {
    const tracker = this.#tracker
    const { guest, cwd } = this.#shell.stack.front
    tracker.cwd = cwd ?? tracker.cwd
    tracker.isInTmux = guest?.isInTmux ?? false
    tracker.enter({ kind: 'unintegrated', reason: HOOKS_LOST })
    this.#log.end(exitCode)
  }
}
