import type { IMarker } from '@xterm/headless'
import { MAX_COMMANDS, type Command, type Size } from '../../preload/contract/pane'
import type {
  Ghost,
  LineLabel,
  Pixels,
  Progress,
  StreamBatch,
  StreamItem,
  ViewRole,
} from '../../preload/contract/stream'
import { Emitter, type Event } from '../base/event'
import { Flood, type Skippable } from './flood'
import { layOutImage } from './image-layout'
import { ImageScanner, type ImageSequence } from './image-scanner'
import { Mirror } from './mirror'
import { Pump, type Attachment, type Program } from './pump'
import type { Extent } from './reader'
import { readText, startOfLine } from './screen-text'
import { SequenceJoiner } from './sequence-joiner'

/** Something that stays with a row as it scrolls. */
type Pin = { kind: 'edge'; edge: 'first' | 'last'; command: Command } | { kind: 'snippet'; code: string }

/** Until a view says what its own is. */
const DEFAULT_CELL = { width: 8, height: 20 }

/** A pane's screen as main and every view have it. Each change goes to the mirror and to the pump, in one order. */
export class Screen {
  readonly mirror: Mirror
  readonly #pump: Pump
  readonly #pins = new Map<IMarker, Pin>()
  readonly #images = new ImageScanner()
  readonly #sequences = new SequenceJoiner()
  readonly #flood: Flood
  readonly #written = new Emitter()
  readonly #framed = new Emitter()
  #cell: Pixels = DEFAULT_CELL
  #progress: Progress | null = null
  #label: LineLabel | null = null
  #ghost: Ghost | null = null

  /** After each write to the mirror, none of which scrolls more than half of the scrollback. */
  readonly onWrite: Event<void> = this.#written.event
  /** Some of a flood that was held has been written. */
  readonly onFrame: Event<void> = this.#framed.event

  constructor(size: Size, program: Program) {
    this.mirror = new Mirror(size)
    this.#flood = new Flood(this.mirror, {
      write: (text) => {
        this.#write(text)
        this.#pump.flushIfFull()
      },
      onFrame: () => this.#framed.emit(),
      setPaused: (paused) => program.setPaused(paused),
    })
    this.#pump = new Pump({ ...program, setPaused: (isBehind) => this.#flood.setViewBehind(isBehind) }, (extent) =>
      this.#snapshot(extent),
    )
    this.mirror.onReply((data) => this.#pump.offerReply(data))
    this.mirror.onProgress((progress) => this.#showProgress(progress))
  }

  /** What is skippable may be held back as part of a flood, and even left out, until `settle`. */
  print(text: string, skippable: Skippable = 'nothing'): void {
    for (const part of this.#images.scan(text)) {
      if (typeof part === 'string') this.#flood.receive(this.#sequences.join(part), skippable)
      else this.#showImage(part)
    }
  }

  /** Brings the mirror up to all that has been printed. */
  settle(): void {
    this.#flood.settle()
  }

  resize(size: Size): void {
    this.settle()
    this.mirror.resize(size)
    this.#pump.push({ kind: 'resize', size })
  }

  setScrollback(rows: number): void {
    if (rows === this.mirror.scrollback) return
    this.settle()
    this.mirror.scrollback = rows
    this.#pump.push({ kind: 'scrollback', rows })
    this.flush()
  }

  setCell(cell: Pixels): void {
    this.#cell = cell
  }

  /** Forgets all above a row, or above the cursor's line. Line editors move by steps, so the shell never notices. */
  clearAbove(row?: number): void {
    this.settle()
    const { normal, cursorRow, isAlternate } = this.mirror
    if (isAlternate) return
    const rows = Math.min(normal.cursorY, (row ?? startOfLine(normal, cursorRow)) - normal.baseY)
    const moveUp = `\x1b[H\x1b[${rows}M\x1b[${normal.cursorY - rows + 1};${normal.cursorX + 1}H`
    this.#write(`${rows > 0 ? moveUp : ''}\x1b[3J`)
    this.flush()
  }

  /** A finished command's rows, as far as the scrollback still holds them. */
  readBlock(commandId: number): string {
    const { normal } = this.mirror
    const rowOf = (edge: 'first' | 'last') =>
      [...this.#pins].find(([, pin]) => pin.kind === 'edge' && pin.edge === edge && pin.command.id === commandId)?.[0]
        .line
    let last = rowOf('last')
    if (last === undefined) return ''
    while (normal.getLine(last + 1)?.isWrapped) last++
    return readText(normal, { row: rowOf('first') ?? 0, col: 0 }, last)
  }

  showEdge(edge: 'first' | 'last', row: number, command: Command): IMarker | undefined {
    // A program that is interrupted leaves its progress standing.
    if (edge === 'last') this.#showProgress(null)
    for (const [marker, pin] of this.#pins) {
      if (pin.kind !== 'edge') continue
      if (pin.command.id > command.id - MAX_COMMANDS) break
      marker.dispose()
    }
    return this.#pin({ kind: 'edge', edge, command }, row)
  }

  showSnippet(row: number, code: string): void {
    this.#pin({ kind: 'snippet', code }, row)
  }

  /** It is sent again even if it is the same, since the cursor that it counts from may have moved. */
  showLabel(label: LineLabel | null): void {
    if (!label && !this.#label) return
    this.#label = label
    this.#pump.push({ kind: 'label', label })
  }

  showGhost(ghost: Ghost | null): void {
    if (ghost?.text === this.#ghost?.text && ghost?.room === this.#ghost?.room) return
    this.#ghost = ghost
    this.#pump.push({ kind: 'ghost', ghost })
  }

  /** Sends the changes so far to the views. */
  flush(): void {
    this.#pump.flush()
  }

  attach(id: string, deliver: (batch: StreamBatch) => void, role?: ViewRole): Attachment {
    return this.#pump.attach(id, deliver, role)
  }

  dispose(): void {
    this.#flood.dispose()
    this.#pump.dispose()
    this.mirror.dispose()
  }

  #write(text: string): void {
    if (!text) return
    const most = Math.ceil(this.mirror.scrollback / 2)
    for (let start = 0; start < text.length; start += most) {
      this.mirror.write(text.slice(start, start + most))
      this.#written.emit()
    }
    this.#pump.push({ kind: 'text', text })
  }

  /** The mirror holds no pictures, only the rows that they take. */
  #showImage(sequence: ImageSequence): void {
    this.#flood.receive('', 'nothing')
    this.#sequences.drop()
    const image = layOutImage(sequence, this.mirror.size, this.#cell)
    if (!image) return
    this.#pump.push({ kind: 'image', image })
    this.#write('\x1bD'.repeat(image.rows - 1))
  }

  #showProgress(progress: Progress | null): void {
    if (progress?.state === this.#progress?.state && progress?.percent === this.#progress?.percent) return
    this.#progress = progress
    this.#pump.push({ kind: 'progress', progress })
  }

  #pin(pin: Pin, row: number): IMarker | undefined {
    this.#pump.push({ ...pin, rowsDown: row - this.mirror.cursorRow })
    const marker = this.mirror.markRow(row)
    if (marker) this.#pins.set(marker, pin)
    marker?.onDispose(() => this.#pins.delete(marker))
    return marker
  }

  #snapshot(extent: Extent): StreamItem[] {
    const { widths, normal, rest } = this.mirror.serialise(extent === 'screen' ? 0 : undefined)
    const { cursorRow, size, scrollback } = this.mirror
    return [
      { kind: 'reset', size },
      { kind: 'scrollback', rows: scrollback },
      { kind: 'text', text: widths + normal },
      ...[...this.#pins].map(([marker, pin]): StreamItem => ({ ...pin, rowsDown: marker.line - cursorRow })),
      { kind: 'text', text: rest },
      { kind: 'ghost', ghost: this.#ghost },
      { kind: 'label', label: this.#label },
      { kind: 'progress', progress: this.#progress },
    ]
  }
}
