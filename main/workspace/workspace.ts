import { randomUUID } from 'node:crypto'
import type { WorkspaceEvent, WorkspaceState } from '../../preload/contract/events'
import { paneIdsIn, type Direction, type Tab } from '../../preload/contract/layout'
import { workInProgress, type Size } from '../../preload/contract/pane'
import { Emitter, type Event } from '../base/event'
import { Failure, NotFound } from '../base/failure'
import type { Host } from '../base/host'
import { stripControls, summarise } from '../base/text'
import type { ConfigurationStore } from './configuration'
import type { Isolation } from './isolation'
import { Launcher } from './launcher'
import type { Pane } from './pane'
import { PaneSet } from './pane-set'
import { Reach } from './reach'
import { describeTab, folderOf, type KeptTab } from './saved-tabs'
import { Services } from './services'
import { heirOf, without, withSplit } from './splits'
import { TabList } from './tab-list'

export interface WorkspaceOptions {
  /** Where a tab opens when there is no other to follow. */
  cwd: string
  /** In place of the shell in the settings. */
  shell?: string
  size?: Size
  /** Nobody will type in its panes. */
  isUnattended?: boolean
}

interface Opening {
  /** The tab that it follows, and whose folder and window it takes. */
  beside?: string
  isInNewWindow?: boolean
  profile?: string
  /** In place of a shell. */
  command?: string[]
  isolation?: Isolation
  /** In place of the usual ones. */
  cwd?: string
  shell?: string
  /** It leaves the keyboard where it is. */
  isInBackground?: boolean
}

const DEFAULT_SIZE = { cols: 100, rows: 32 }
const MAX_REOPENABLE = 20
/** Other processes spend from the same cap, and days end. */
const SPENDING_REFRESH_MS = 60_000

/** All windows, tabs and panes. It holds the truth, which views follow as numbered events. */
export class Workspace {
  readonly configuration: ConfigurationStore
  readonly services: Services
  readonly launcher: Launcher
  readonly reach: Reach
  readonly tabs = new TabList()
  readonly paneSet: PaneSet
  /** The newest last. A pane that was closed alone is a tab here. */
  readonly closedTabs: KeptTab[] = []
  readonly #options: WorkspaceOptions
  readonly #spendingTimer: NodeJS.Timeout
  readonly #stopWatching?: () => void
  readonly #published = new Emitter<{ number: number; event: WorkspaceEvent }>()
  readonly #emptied = new Emitter()
  #eventNumber = 0
  #isClosed = false

  readonly onEvent: Event<{ number: number; event: WorkspaceEvent }> = this.#published.event
  /** The last tab closed. */
  readonly onEmpty: Event<void> = this.#emptied.event

  constructor(host: Host, options: WorkspaceOptions) {
    const publish = (event: WorkspaceEvent) => this.#published.emit({ number: ++this.#eventNumber, event })
    const { configuration, ledger } = (this.services = new Services(host))
    this.#options = options
    this.configuration = configuration
    this.launcher = new Launcher(this.services, options.shell)
    this.paneSet = new PaneSet(this.services, publish, options.isUnattended)
    this.reach = new Reach(host)
    this.reach.onChange(() => publish({ type: 'remote', remote: this.reach.state }))
    this.tabs.onChange((tabs) => publish({ type: 'tabs', tabs }))
    configuration.onChange((changed) => publish({ type: 'configuration', configuration: changed }))
    if (!options.isUnattended) this.#stopWatching = configuration.watch()
    const publishSpending = () => publish({ type: 'spending', today: ledger.today() })
    ledger.onChange(publishSpending)
    this.#spendingTimer = setInterval(publishSpending, SPENDING_REFRESH_MS).unref()
  }

  snapshot(): { number: number; state: WorkspaceState } {
    const byPane = <T>(pick: (pane: Pane) => T) => Object.fromEntries(this.panes.map((pane) => [pane.id, pick(pane)]))
    const state = {
      tabs: this.tabs.all,
      panes: byPane((pane) => pane.info),
      conversations: byPane(({ assistant }) => assistant.conversation.state),
      today: this.services.ledger.today(),
      configuration: this.configuration.read(),
      remote: this.reach.state,
    }
    return { state, number: this.#eventNumber }
  }

  get startFolder(): string {
    return this.#options.cwd
  }

  get panes(): Pane[] {
    return this.paneSet.all
  }

  findPane(id: string): Pane | undefined {
    return this.paneSet.find(id)?.pane
  }

  pane(id: string): Pane {
    const pane = this.findPane(id)
    if (!pane) throw new NotFound('That tab has been closed.')
    return pane
  }

  /** What closing these tabs would cut short, in words. Empty if nothing. */
  workInProgress(tabs = this.tabs.all): string {
    const work = tabs
      .flatMap(({ layout }) => paneIdsIn(layout))
      .flatMap((id) => workInProgress(this.pane(id).info) ?? [])
    return summarise(work.map((each) => summarise(stripControls(each), 60)).join(', '), 400)
  }

  openTab({ beside, isInNewWindow, isInBackground, ...what }: Opening = {}): Tab {
    const neighbour = this.tabs.find(beside)
    const { id: paneId } = this.#openPane(neighbour?.paneId, what)
    const windowId = (isInNewWindow ? undefined : (neighbour ?? this.tabs.all.at(-1))?.windowId) ?? randomUUID()
    const tab: Tab = {
      id: randomUUID(),
      windowId,
      layout: { kind: 'pane', paneId },
      paneId,
      isZoomed: false,
      isCurrent: !isInBackground || this.tabs.inWindow(windowId).length === 0,
    }
    this.tabs.place(tab, neighbour && this.tabs.inWindow(windowId).indexOf(neighbour) + 1)
    return tab
  }

  /** The new pane has the keyboard, the folder of the old one, and its profile if that may start unasked. */
  splitPane(id: string, direction: Direction): Pane {
    const profile = this.launcher.restorable(this.paneSet.find(this.pane(id).id)?.profile)
    const { cols, rows } = this.pane(id).terminal.screen.mirror.size
    // zsh pads its first line to the width that it finds, which shows if the pane then turns out narrower.
    const size =
      direction === 'row' ? { cols: Math.max(2, Math.floor(cols / 2) - 4), rows } : { cols, rows: Math.ceil(rows / 2) }
    const pane = this.#openPane(id, { profile }, size)
    this.tabs.update(this.tabs.holding(id)?.id, ({ layout }) => ({
      layout: withSplit(layout, id, direction, pane.id),
      paneId: pane.id,
      isZoomed: false,
    }))
    return pane
  }

  /** A pane that closes with its shell. It is yet to be launched, and placed in a tab. */
  createPane(...args: Parameters<PaneSet['create']>): Pane {
    // A request that was under way at the close would start a shell that keeps the process alive.
    if (this.#isClosed) throw new Failure('Pilotfish is closing.')
    const pane = this.paneSet.create(...args)
    pane.onLeave(() => void this.closePane(pane.id))
    return pane
  }

  restartPane(id: string): void {
    const pane = this.pane(id)
    pane.launch(this.launcher.relaunchFor(this.paneSet.find(id)?.profile, pane.terminal.localCwd))
  }

  /** Two panes cannot write to one conversation. */
  openConversation(paneId: string, id: string): void {
    const pane = this.pane(paneId)
    const holder = this.#holderOf(id)
    if (holder && holder !== pane)
      throw new Failure(`That conversation is open in the tab "${holder.info.title}". Go on with it there.`)
    if (!holder) pane.assistant.switchTo(id)
  }

  async deleteConversation(id: string): Promise<void> {
    this.#holderOf(id)?.assistant.switchTo()
    this.services.archive.delete(id)
    await this.services.checkpoints.forgetConversation(id)
  }

  /** With the last pane goes its tab. This and `closeTab` act at once, and resolve once the shells have ended. */
  async closePane(id: string): Promise<void> {
    const tab = this.tabs.holding(id)
    const layout = tab && without(tab.layout, id)
    if (!layout) return this.closeTab(tab?.id)
    this.#keep({ ...tab, layout: { kind: 'pane', paneId: id }, paneId: id, name: undefined, isZoomed: false })
    const closing = this.paneSet.close(id)
    const heir = tab.paneId === id ? heirOf(tab.layout, id) : undefined
    this.tabs.update(tab.id, () => ({
      layout,
      ...(heir && { paneId: heir }),
      isZoomed: tab.isZoomed && !heir && layout.kind === 'split',
    }))
    await closing
  }

  async closeTab(id: string | undefined): Promise<void> {
    const tab = this.tabs.find(id)
    if (!tab) return
    this.#keep(tab)
    const closing = paneIdsIn(tab.layout).map((paneId) => this.paneSet.close(paneId))
    this.tabs.remove(tab.id)
    if (this.tabs.all.length === 0) this.#emptied.emit()
    await Promise.all(closing)
  }

  /** Resolves once every shell has ended. */
  async close(): Promise<void> {
    this.#isClosed = true
    const closing = this.paneSet.closeAll()
    for (const { id } of this.tabs.all) this.tabs.remove(id)
    await closing
    clearInterval(this.#spendingTimer)
    this.#stopWatching?.()
    this.services.close()
  }

  #openPane(
    modelId: string | undefined,
    { profile, command, isolation, shell, ...opening }: Opening,
    given?: Size,
  ): Pane {
    const model = modelId === undefined ? undefined : this.pane(modelId)
    const cwd = opening.cwd ?? (model ? folderOf(model) : this.#options.cwd)
    const [program, ...args] = command ?? []
    const usual = () => {
      if (shell) return { program: shell, cwd }
      return isolation || this.#options.isUnattended
        ? this.launcher.shellFor(cwd)
        : this.launcher.launchFor(profile, cwd)
    }
    const launch = program === undefined ? usual() : { program, args, cwd }
    const size = given ?? model?.terminal.screen.mirror.size ?? this.#options.size ?? DEFAULT_SIZE
    const pane = this.createPane(size, { isolation, profile })
    pane.launch({ ...launch, cwd: isolation?.clone.startFolder ?? opening.cwd ?? launch.cwd })
    return pane
  }

  #keep(tab: Tab): void {
    if (this.#options.isUnattended) return
    const texts = new Map(paneIdsIn(tab.layout).map((id) => [id, this.paneSet.find(id)?.scrollback.read() ?? '']))
    const index = this.tabs.inWindow(tab.windowId).findIndex(({ id }) => id === tab.id)
    this.closedTabs.push({ tab: describeTab(tab, this.paneSet), texts, index })
    if (this.closedTabs.length > MAX_REOPENABLE) this.closedTabs.shift()
  }

  #holderOf(conversationId: string): Pane | undefined {
    return this.panes.find(({ assistant }) => assistant.conversation.id === conversationId)
  }
}
