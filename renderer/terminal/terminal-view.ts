import { FitAddon } from '@xterm/addon-fit'
import { Terminal } from '@xterm/xterm'
import { limitCounts } from '../../preload/contract/counts'
import { endMarkersAtReset } from '../../preload/contract/markers'
import { SCREEN_OPTIONS, type Ghost, type StreamBatch, type StreamItem } from '../../preload/contract/stream'
import { UnicodeWidths } from '../../preload/contract/unicode'
import { isViewOnly } from '../state/access'
import { onStream, request, send } from '../state/connection'
import { IS_DESKTOP } from '../state/own-window'
import { isPhone } from '../state/screen'
import { Alerts } from './alerts'
import { followAppearance } from './appearance'
import { Blocks } from './blocks'
import { connectClipboard } from './clipboard'
import { sendComposedTextFirst } from './composed-text'
import { Finder } from './finder'
import { paintBetweenUpdates } from './frames'
import { joinEmoji, fillCells } from './glyphs'
import { GpuRenderer } from './gpu'
import { Images } from './images'
import { forwardInput } from './input'
import { LineTint } from './line-tint'
import { offerLinks } from './links'
import { cellOf, layOutOverlay } from './overlay'
import { PacedWriter } from './paced-writer'
import type { PaneStore } from './pane-store'
import type { PaneView } from './pane-view'
import { Panning } from './panning'
import { applyRequestedSize } from './requested-size'
import { holdScrollThroughRepaints } from './scrolling'
import { setSignals } from './signals'
import { Snippets } from './snippets'

const views = new Map<string, TerminalView>()
let attachmentCount = 0

export function viewOf(paneId: string): TerminalView | undefined {
  return views.get(paneId)
}

/** One pane's xterm. It shows what main streams and decides nothing itself, not even its own size. */
export class TerminalView implements PaneView {
  readonly paneId: string
  readonly store: PaneStore
  readonly terminal = new Terminal({ ...SCREEN_OPTIONS, logLevel: 'off' })
  readonly blocks = new Blocks(this.terminal)
  readonly finder = new Finder(this.terminal)
  readonly #fit = new FitAddon()
  readonly #snippets = new Snippets(this.terminal)
  readonly #tint = new LineTint(this.terminal)
  readonly #lifetime = new AbortController()
  readonly #writer = new PacedWriter(this.terminal, this.#lifetime.signal)
  readonly #images: Images
  readonly #gpu: GpuRenderer
  readonly #alerts: Alerts
  readonly #panning: Panning
  #windowSized?: Promise<void>
  #attachment = ''
  #ghost: Ghost | null = null
  #isComposing = false
  #isVisible = false

  constructor(paneId: string, parent: HTMLElement, store: PaneStore) {
    const { terminal } = this
    const { signal } = this.#lifetime
    this.paneId = paneId
    this.store = store
    views.set(paneId, this)
    const refit = () => this.#isVisible && this.refit()
    followAppearance(
      terminal,
      () => {
        this.#gpu.update(this.#isVisible)
        refit()
      },
      signal,
    )
    new UnicodeWidths(terminal)
    limitCounts(terminal)
    endMarkersAtReset(terminal)
    terminal.loadAddon(this.#fit)
    terminal.open(parent)
    this.#images = new Images(terminal)
    this.#gpu = new GpuRenderer(terminal, refit, signal)
    this.#alerts = new Alerts(paneId, store, signal)
    this.#panning = new Panning(this, () => this.#fit.proposeDimensions(), signal)

    joinEmoji(terminal)
    fillCells(terminal, signal)
    holdScrollThroughRepaints(terminal)
    paintBetweenUpdates(terminal)
    offerLinks(this)
    connectClipboard(this, signal)
    sendComposedTextFirst(terminal, signal)
    forwardInput(terminal, paneId, () => this.#ghost !== null)
    signal.addEventListener('abort', onStream(paneId, this.#receive))
    terminal.onRender(() => this.#showOverlay())
    terminal.onSelectionChange(() => this.#repaint())
    terminal.onKey(() => this.blocks.chosen && this.choose(undefined))
    terminal.onBell(() => this.#alerts.ring())
    // The focus also comes unasked, as when a page loads, and that must not take the pane from another view.
    const onFocus = () => (!isPhone() && navigator.userActivation.isActive ? this.claim() : this.refit())
    terminal.textarea?.addEventListener('focus', onFocus, { signal })
    // A finger on the terminal may only be scrolling it.
    parent.addEventListener('pointerdown', ({ pointerType }) => pointerType === 'mouse' && this.claim(), { signal })
    for (const type of ['compositionstart', 'compositionend']) {
      const follow = () => {
        this.#isComposing = type === 'compositionstart'
        this.#repaint()
      }
      terminal.textarea?.addEventListener(type, follow, { signal })
    }
  }

  /** Asks for a snapshot and all that follows it. */
  attach(): void {
    this.#attachment = String(++attachmentCount)
    this.terminal.options.disableStdin = isViewOnly()
    send('terminal.attach', { paneId: this.paneId, attachment: this.#attachment })
  }

  /** Takes control of the pane, at the size that fits here. */
  claim(): void {
    void this.#sendSize(false)
  }

  /** Tells main what fits here. A desktop window takes the pane with that, but a page may only be looking on. */
  refit(): void {
    void this.#sendSize(!IS_DESKTOP)
  }

  async #sendSize(isOffer: boolean): Promise<void> {
    const { paneId, terminal } = this
    await (this.#windowSized ??= applyRequestedSize(this.#fit.proposeDimensions() ?? terminal, cellOf(terminal)))
    const size = this.#lifetime.signal.aborted ? undefined : this.#fit.proposeDimensions()
    if (!size?.cols || !size.rows) return
    send('terminal.setCell', { paneId, cell: cellOf(terminal) })
    // It fails only with the link, and is sent again once that is back.
    await this.#panning.reviewAfter(request('terminal.resize', { paneId, size, isOffer }).catch(() => undefined))
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible
    this.#gpu.update(isVisible)
    this.#alerts.setVisible(isVisible)
  }

  choose(commandId: number | undefined): void {
    this.blocks.choose(commandId)
    this.#repaint()
  }

  jump(step: -1 | 1): void {
    this.blocks.jump(step)
    this.#repaint()
  }

  dispose(): void {
    views.delete(this.paneId)
    this.#lifetime.abort()
    this.terminal.dispose()
  }

  readonly #receive = ({ attachment, items, offset }: StreamBatch): void => {
    if (attachment !== this.#attachment) return
    const isSnapshot = items[0]?.kind === 'reset'
    // xterm parses later, so everything else waits in its queue to keep its place among the text.
    const inOrder = (action: () => void) => this.terminal.write('', () => this.#lifetime.signal.aborted || action())
    for (const item of items) {
      if (item.kind === 'text') this.#writer.write(item.text)
      else if (item.kind === 'image') this.#images.write(item.image)
      else inOrder(() => this.#apply(item))
      if (item.kind === 'edge' && item.edge === 'last' && !isSnapshot) this.#alerts.commandEnded(item.command)
    }
    inOrder(() => send('terminal.acknowledge', { paneId: this.paneId, attachment, offset }))
  }

  #apply(item: Exclude<StreamItem, { kind: 'text' | 'image' }>): void {
    if (item.kind === 'reset') {
      this.terminal.reset()
      this.blocks.clear()
      this.#snippets.clear()
    }
    if (item.kind === 'edge') this.blocks.add(item)
    else if (item.kind === 'snippet') this.#snippets.add(item.rowsDown, item.code)
    else if (item.kind === 'label') this.#tint.show(item.label)
    else if (item.kind === 'ghost') this.#ghost = item.ghost
    else if (item.kind === 'progress') setSignals(this.paneId, { progress: item.progress ?? undefined })
    else if (item.kind === 'scrollback') this.terminal.options.scrollback = item.rows
    else this.terminal.resize(item.size.cols, item.size.rows)
    this.#repaint()
  }

  /** The overlay is made when xterm paints, so that the two always change in the same frame. */
  #repaint(): void {
    const { cursorY } = this.terminal.buffer.active
    this.terminal.refresh(cursorY, cursorY)
  }

  #showOverlay(): void {
    const overlay = layOutOverlay(this.terminal, {
      blocks: this.blocks.visible(),
      matches: this.finder.visible(),
      snippets: this.#snippets.visible(),
      destination: this.#tint.destination,
      ghost: this.#isComposing ? null : this.#ghost,
    })
    this.store.setState({ overlay })
  }
}
