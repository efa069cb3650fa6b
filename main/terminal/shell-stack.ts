import { Emitter, type Event } from '../base/event'
import type { Dialect } from '../shell/dialect'
import type { Guest } from './guest'

/** One shell with hooks. The tab's own has neither a dialect nor an id until it has reported them. */
export interface Frame {
  /** Absent for the tab's own shell, and for those that it has handed its hooks on to. */
  guest?: Guest
  dialect?: Dialect
  pid?: number
  /** At its last prompt the terminal itself read the line, so any key of ours would have become part of it. */
  isEditorOff?: boolean
  /** Where it was when another shell came in front. */
  cwd?: string
}

/** The shells with hooks in one terminal, each started from the one below it. */
export class ShellStack {
  readonly #own: Frame = {}
  readonly #above: Frame[] = []
  readonly #guests = new Map<string, Guest>()
  readonly #silenced = new Emitter()
  #invited?: Guest

  /** The guest in front was asked for its line, and said nothing. */
  readonly onSilence: Event<void> = this.#silenced.event

  get front(): Frame {
    return this.#above.at(-1) ?? this.#own
  }

  /** Also those of guests that have gone, whose marks are still kept off the screen. */
  get guestNonces(): string[] {
    return [...this.#guests.keys()]
  }

  /** The id of the innermost shell that our own shell has started with hooks, if there is one. */
  get nestedPid(): number | undefined {
    return this.#above.findLast(({ guest }) => !guest)?.pid
  }

  /** The innermost shell that is this user's on this machine. */
  get local(): Frame {
    return this.#above.findLast(({ guest }) => !guest?.remote) ?? this.#own
  }

  invite(guest: Guest): void {
    this.#guests.set(guest.nonce, guest)
    this.#invited = guest
  }

  guestOf(nonce?: string): Guest | undefined {
    return this.#guests.get(nonce ?? '')
  }

  isInvited(guest?: Guest): boolean {
    return guest !== undefined && guest === this.#invited
  }

  /** The innermost shell that sends marks with this guest's nonce, or with the tab's own. */
  innermostOf(guest?: Guest): Frame | undefined {
    return [this.#own, ...this.#above].findLast((frame) => frame.guest === guest)
  }

  /** Brings the shell that shows a prompt to the front. One that has used exec is the same process as before. */
  raise(guest: Guest | undefined, dialect?: Dialect, pid?: number): void {
    const isSame = (frame: Frame) => frame.guest === guest && (frame.pid ?? pid) === pid
    const known = [this.#own, ...this.#above].findLast(isSame)
    if (known) this.returnTo(known)
    else {
      // Another pane of the same tmux is beside the last one, and not inside it.
      while (this.isInvited(guest) && this.front.guest?.isInTmux) this.#above.pop()
      this.#above.push({ guest })
    }
    Object.assign(this.front, { dialect, pid })
    this.#invited = undefined
  }

  returnTo(frame: Frame): void {
    this.#above.length = this.#above.indexOf(frame) + 1
  }

  dropFront(): void {
    this.#above.pop()
  }

  noteSilence(): void {
    this.#silenced.emit()
  }
}
