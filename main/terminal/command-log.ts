import type { IMarker } from '@xterm/headless'
import { MAX_COMMANDS, type Command } from '../../preload/contract/pane'
import { Emitter, type Event } from '../base/event'
import { Failure } from '../base/failure'
import { headAndTail } from '../base/text'
import { AGENT_HEAD_CHARS } from './execution'
import type { Skippable } from './flood'
import { OutputCapture } from './output-capture'
import type { Screen } from './screen'
import { readText, startOfLine } from './screen-text'
import { RowSet } from './row-set'

export interface LoggedCommand extends Command {
  /** As it was rendered, cut to a head and a tail. */
  output: string
}

export type FinishedCommand = LoggedCommand & Required<Pick<Command, 'end'>>

export interface CommandEnd {
  command: FinishedCommand
  /** More than the log keeps. */
  wholeOutput: string
}

const MAX_OUTPUT_CHARS = 32_000

interface Running {
  command: Command
  startedAt: number
  capture: OutputCapture
  /** Absent in tmux, where a command has no rows of its own. */
  rows?: { first?: IMarker }
  suppliedOutput?: string
}

/** What ran in a pane: text, folder, who ran it, status, duration and output. */
export class CommandLog {
  /** Neither sent nor stored. */
  readonly privateRows: RowSet
  /** What Pilotfish itself has printed, which no model needs to be shown. */
  readonly printedRows: RowSet
  readonly isWithheld = (row: number): boolean => this.privateRows.has(row) || this.printedRows.has(row)
  readonly #screen: Screen
  readonly #conceal: (output: string) => string
  readonly #finished: FinishedCommand[] = []
  readonly #begun = new Emitter<Command>()
  readonly #ended = new Emitter<CommandEnd>()
  #running?: Running
  #lastLine?: IMarker
  #nextId = 1
  #isPrivate = false

  readonly onBegin: Event<Command> = this.#begun.event
  readonly onEnd: Event<CommandEnd> = this.#ended.event

  /** `conceal` removes what must never leave the terminal from each output. */
  constructor(screen: Screen, conceal: (output: string) => string) {
    this.#screen = screen
    this.#conceal = conceal
    this.privateRows = new RowSet(screen.mirror)
    this.printedRows = new RowSet(screen.mirror)
    screen.onWrite(() => this.#running?.capture.follow())
  }

  get isPrivate(): boolean {
    return this.#isPrivate
  }

  /** Whatever ran or was shown while this was on stays private afterwards. */
  set isPrivate(isPrivate: boolean) {
    this.#screen.settle()
    if (this.#isPrivate && !isPrivate) this.privateRows.add(0, this.#screen.mirror.cursorRow - 1)
    if (isPrivate && this.#running) this.#running.command.isPrivate = true
    this.#isPrivate = isPrivate
  }

  /** Oldest first. */
  get finished(): readonly FinishedCommand[] {
    return this.#finished
  }

  get running(): Command | undefined {
    return this.#running?.command
  }

  /** What the running command's record would not miss. */
  get skippable(): Skippable {
    return this.#running?.capture.skippable ?? 'lines'
  }

  /** The command with this id, or else the latest. One that is running has its output so far. Throws a Failure if none is kept. */
  find(id?: number): LoggedCommand {
    const { running } = this
    if (running && (id ?? running.id) === running.id) return { ...running, output: this.readOutput() }
    const found = this.#finished.findLast((command) => (id ?? command.id) === command.id)
    if (found) return found
    throw new Failure(
      id === undefined
        ? 'No command has run in this pane yet.'
        : 'That command is no longer remembered. Select its text instead.',
    )
  }

  /** The running command's output so far. */
  readOutput(): string {
    this.#screen.settle()
    return this.#conceal(this.#running?.suppliedOutput ?? this.#running?.capture.read() ?? '')
  }

  /** The running command's whole output, from a source that knows it better than the screen. */
  supplyOutput(output: string): void {
    if (this.#running) this.#running.suppliedOutput = output
  }

  /** The rows between the last command's output and the cursor's row, as far as they are on the screen. */
  readSinceLastCommand(): string {
    const { normal, cursorRow } = this.#screen.mirror
    let row = (this.#lastLine?.line ?? -1) + 1
    while (normal.getLine(row)?.isWrapped) row++
    return this.#conceal(readText(normal, { row: Math.max(row, normal.baseY), col: 0 }, cursorRow - 1, this.isWithheld))
  }

  /** The cursor is where the output will begin, and `firstRow` is where the command was typed. */
  begin(details: Omit<Command, 'id' | 'end'>, firstRow?: number): void {
    // A leading space is the shells' own way to say "do not remember this".
    const isPrivate = this.#isPrivate || (details.by === 'user' && details.text.startsWith(' '))
    const command = { id: this.#nextId++, ...details, ...(isPrivate && { isPrivate }) }
    const capture = new OutputCapture(this.#screen.mirror, details.by === 'agent' ? AGENT_HEAD_CHARS : MAX_OUTPUT_CHARS)
    const rows = firstRow === undefined ? undefined : { first: this.#screen.showEdge('first', firstRow, command) }
    this.#running = { command, capture, rows, startedAt: performance.now() }
    this.#begun.emit(command)
  }

  /** Adds a further line to the running command's text. */
  addLine(line: string): void {
    if (this.#running && line) this.#running.command.text += `\n${line}`
  }

  end(exitCode: number): void {
    const running = this.#running
    if (!running) return
    const command = { ...running.command, end: { exitCode, durationMs: performance.now() - running.startedAt } }
    const wholeOutput = this.readOutput()
    // A copy, because a slice would keep the whole output in memory for as long as the log keeps the command.
    const finished = { ...command, output: Buffer.from(headAndTail(wholeOutput, MAX_OUTPUT_CHARS)).toString() }
    running.capture.dispose()
    this.#running = undefined
    if (this.#finished.push(finished) > MAX_COMMANDS) this.#finished.shift()
    if (running.rows) this.#closeRows(command, running.rows.first)
    this.#ended.emit({ command: finished, wholeOutput })
  }

  #closeRows(command: Command, firstLine?: IMarker): void {
    const { cursorRow, normal } = this.#screen.mirror
    const lastRow = normal.cursorX > 0 ? cursorRow : cursorRow - 1
    if (command.isPrivate) this.privateRows.add(firstLine?.line ?? 0, lastRow)
    // Only the first row of a wrapped line is sure to survive a resize.
    this.#lastLine = this.#screen.showEdge('last', startOfLine(normal, lastRow), command)
  }
}
