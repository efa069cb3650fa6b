import type { Command, Size } from '../../preload/contract/pane'
import { Emitter, type Event } from '../base/event'
import { explain, Failure } from '../base/failure'
import type { Host } from '../base/host'
import { stripControls } from '../base/text'
import { programName, type Dialect } from '../shell/dialect'
import { takesBracketedPaste } from '../shell/launch-plan'
import type { Mark } from '../shell/marks'
import { StartInference } from '../shell/start-inference'
import { AbovePrompt } from './above-prompt'
import { CommandLog } from './command-log'
import { ForegroundWatch } from './foreground-watch'
import type { Guest, Remote } from './guest'
import { InputQueue } from './input-queue'
import { Jobs } from './jobs'
import { bracketed } from './keys'
import { PromptMover } from './prompt-mover'
import { Resizer } from './resizer'
import { Screen } from './screen'
import { readCursorLine, readScreen } from './screen-text'
import { ShellFollower } from './shell-follower'
import { ShellProcess, type Exit, type Launch } from './shell-process'
import { ShellTracker } from './shell-tracker'
import { Title } from './title'
import { TypedAhead } from './typed-ahead'

/** Leaves what a dead program may have switched on: the alternate screen, mouse reports, and then all the rest. */
const RESET_MODES = '\x1b[?1047l\x1b[?1000l\x1b[!p'

export interface TerminalExit extends Exit {
  /** What the shell was running, if it told us. */
  command?: Command
}

/** A screen and its command log, and the shell that writes to them. The shell can be replaced; they stay. */
export class Terminal {
  readonly screen: Screen
  readonly log: CommandLog
  readonly tracker: ShellTracker
  readonly abovePrompt: AbovePrompt
  readonly typedAhead: TypedAhead
  readonly input = new InputQueue((data) => this.#write(data))
  readonly mover = new PromptMover(this)
  readonly jobs = new Jobs()
  readonly host: Host
  readonly #title = new Title()
  readonly #resizer = new Resizer((size) => {
    this.screen.resize(size)
    this.screen.showGhost(null)
    this.screen.flush()
    this.#shell?.resize(size)
  })
  readonly #changed = new Emitter()
  readonly #drawn = new Emitter()
  readonly #exited = new Emitter<TerminalExit>()
  #shell?: ShellProcess
  #shellName = ''
  #starts?: StartInference

  /** The git branch of the current folder, for whoever looks it up to keep here. */
  branch?: string

  /** The state, folder, title or jobs changed. */
  readonly onChange: Event<void> = this.#changed.event
  /** The mirror has new output, which has not gone to the views yet. */
  readonly onDraw: Event<void> = this.#drawn.event
  readonly onExit: Event<TerminalExit> = this.#exited.event

  constructor(host: Host, size: Size) {
    this.host = host
    this.screen = new Screen(size, {
      setPaused: (paused) => this.#shell?.setPaused(paused),
      resize: (size) => this.resize(size),
      reply: (data) => this.input.fromTerminal(data),
    })
    this.log = new CommandLog(this.screen, (output) => this.conceal(output))
    this.tracker = new ShellTracker(this.screen, this.log)
    this.abovePrompt = new AbovePrompt(this.screen, this.tracker, this.log.printedRows, () => this.#draw())
    this.abovePrompt.mayMove = () => this.mover.mayMove(() => this.abovePrompt.catchUp() && this.#draw())
    this.typedAhead = new TypedAhead(this.tracker, this.input, () => this.#shell)
    this.tracker.onChange(() => {
      this.#title.follow(this.tracker.state)
      this.#changed.emit()
    })
    this.screen.onFrame(() => this.#draw())
    this.jobs.onChange(() => this.#changed.emit())
    // A full-screen program that had to be killed could not put the terminal back.
    this.log.onEnd(
      ({ command }) => command.by === 'agent' && this.tracker.isFullScreen && this.screen.print(RESET_MODES),
    )
    this.screen.mirror.onTitle((title) => {
      this.#title.set(title, this.tracker.state)
      this.#changed.emit()
    })
  }

  get shell(): ShellProcess | undefined {
    return this.#shell
  }

  /** That of the innermost shell with hooks, if there is one. */
  get dialect(): Dialect | undefined {
    const integration = this.#shell?.plan.integration
    return integration?.kind === 'hooks' ? integration.dialect : undefined
  }

  get shellName(): string {
    return this.#shell?.stack.front.dialect ?? this.#shellName
  }

  /** The folder of the innermost shell that is on this machine, as this user. */
  get localCwd(): string {
    return (this.remote && this.#shell?.stack.local.cwd) ?? this.tracker.cwd
  }

  /** Set while the shell in front is one that the user has enabled. */
  get guest(): Guest | undefined {
    return this.#shell?.stack.front.guest
  }

  /** Set while the shell in front is another machine's or another user's. */
  get remote(): Remote | undefined {
    return this.guest?.remote
  }

  /** The current folder, as the shell in front names it. */
  get shellCwd(): string {
    return this.tracker.cwd.slice(this.remote ? this.remote.name.length + 1 : 0)
  }

  get title(): string {
    return this.#title.read(this.tracker.state)
  }

  /** Starts the shell, or a new one after the last has ended. A failure to start becomes the `exited` state. */
  launch(launch: Launch): void {
    if (this.#shell) throw new Failure('The shell is still running.')
    const { screen, tracker } = this
    const { mirror } = screen
    screen.print(RESET_MODES + (mirror.normal.cursorX > 0 ? '\r\n' : ''))
    screen.flush()
    this.#shellName = programName(launch.program)
    tracker.cwd = launch.cwd
    let shell: ShellProcess
    try {
      shell = this.#shell = new ShellProcess(launch, mirror.size, this.host)
    } catch (error) {
      return tracker.enter({ kind: 'exited', reason: explain(error) })
    }
    const { integration } = shell.plan
    tracker.enter(
      integration.kind === 'none' ? { kind: 'unintegrated', reason: integration.reason } : { kind: 'starting' },
    )
    this.#starts = integration.kind === 'prompt' ? new StartInference(() => readCursorLine(mirror)) : undefined

    const watch = new ForegroundWatch(shell, tracker, mirror, this.#starts)
    const follower = new ShellFollower(shell, tracker, this.log, screen)
    shell.onOutput((parts) => {
      this.#receive(follower, parts)
      watch.lookSoon()
    })
    shell.onExit((exit) => {
      watch.dispose()
      screen.settle()
      tracker.cwd = this.localCwd
      tracker.isInTmux = false
      this.#shell = undefined
      const command = this.log.running
      this.log.end(exit.exitCode)
      const how = exit.signal ? `was ended by ${exit.signal}` : `ended with status ${exit.exitCode}`
      tracker.enter({ kind: 'exited', reason: `${this.#shellName} ${how}.` })
      this.#draw()
      this.#exited.emit({ ...exit, command })
    })
  }

  resize(size: Size): void {
    this.#resizer.request(size, this.screen.mirror.size)
  }

  requireShell(): void {
    const { state } = this.tracker
    if (state.kind === 'exited') throw new Failure(`This pane has no shell: ${state.reason} Start a new one first.`)
  }

  readScreen(): string {
    return this.conceal(readScreen(this.screen.mirror))
  }

  /** The screen as a model may see it. */
  readSharedScreen(): string {
    const { mirror } = this.screen
    if (this.log.running?.isPrivate) return 'A private command has the terminal.'
    return this.conceal(readScreen(mirror, mirror.isAlternate ? undefined : this.log.isWithheld))
  }

  /** A paste as the program in front wants it. Some shells take a bracketed one whether or not they asked for it. */
  asPaste(text: string): string {
    this.#shell?.requireRoom()
    const clean = stripControls(text)
    const isAtPrompt = this.tracker.state.kind === 'prompt' && takesBracketedPaste(this.#shell?.plan)
    const isBracketed = this.screen.mirror.wantsBracketedPaste || isAtPrompt
    if (clean && isBracketed) return bracketed(clean)
    return this.typedAhead.notePaste(clean.replaceAll('\n', '\r'))
  }

  async close(): Promise<void> {
    await Promise.all([this.#shell?.close(), this.jobs.close()])
    this.#resizer.dispose()
    this.screen.dispose()
  }

  #write(data: string | Buffer): void {
    for (const listener of [this.mover, this.#starts]) listener?.noteKeys(data.toString())
    this.#shell?.write(data)
  }

  #receive(follower: ShellFollower, parts: (string | Mark)[]): void {
    for (const part of this.#starts?.complete(parts) ?? parts) {
      if (typeof part === 'string') {
        // At a prompt, the screen is read at every key.
        const { kind } = this.tracker.state
        this.screen.print(part, kind === 'running' || kind === 'unintegrated' ? this.log.skippable : 'nothing')
      } else {
        this.screen.settle()
        follower.handle(part)
      }
    }
    this.abovePrompt.catchUp()
    this.#draw()
  }

  #draw(): void {
    this.#drawn.emit()
    this.screen.flush()
  }

  /** `set` prints the nonce, and a model that had read it could forge marks. */
  conceal(text: string): string {
    const nonces = this.#shell ? [this.#shell.nonce, ...this.#shell.stack.guestNonces] : []
    return nonces.reduce((rest, nonce) => rest.replaceAll(nonce, '[hidden]'), text)
  }
}
