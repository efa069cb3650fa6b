import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { RestoreScope } from '../../preload/contract/changes'
import type { Tab } from '../../preload/contract/layout'
import { IS_DESKTOP } from './own-window'
import { usePreferences } from './preferences'
import { isPhone } from './screen'
import { useWorkspace } from './workspace-store'

export interface Composition {
  mode: 'ask' | 'goal'
  text: string
  isIsolated: boolean
  hasNetwork: boolean
}

export type Closing = { kind: 'pane'; paneId: string } | { kind: 'tabs'; tabIds: string[] }

type Dialog =
  | { kind: 'settings' | 'conversations' | 'history' | 'palette' | 'profiles' | 'tabs' | 'remote' | 'logs' | 'debug' }
  | { kind: 'close'; closing: Closing; work: string[] }
  | { kind: 'tab-menu'; tabId: string; x: number; y: number }
  | { kind: 'commit'; paneId: string; paths: string[] }
  | { kind: 'restore'; paneId: string; scope: RestoreScope }
  | { kind: 'restart'; paneId: string; messageId?: string }
  | { kind: 'branch'; paneId: string; lastId: string }
  | { kind: 'discard-clone'; paneId: string }
  | { kind: 'kept-branch'; project: string; branch: string; leftovers: string[] }

interface ViewStore {
  activeTabId?: string
  renamingTabId?: string
  isPanelOpen: boolean
  panelTab: 'chat' | 'changes' | 'context'
  /** What is half-written in the panel, by pane. */
  compositions: Record<string, Composition>
  dialog?: Dialog
  /** The review fills the window, below any dialog that it opens. */
  isReviewLarge?: boolean
  /** Each new object is a new request, even for the same target. */
  focus: { target: 'terminal' | 'composer' | 'changes' | 'tab-name' | 'none' }
  failure?: { message: string }
  /** How connecting the first model went, and where its key is. */
  connectedNote?: string
}

export const EMPTY_COMPOSITION: Composition = { mode: 'ask', text: '', isIsolated: false, hasNetwork: false }

const fresh = (): ViewStore => ({
  isPanelOpen: isPhone() || usePreferences.getState().isPanelOpen,
  panelTab: 'chat',
  compositions: {},
  focus: { target: 'terminal' },
})

/** What belongs to this view alone. The part that a user would miss survives a reload. */
export const useView = create<ViewStore>()(
  persist(fresh, {
    name: 'view',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
    partialize: ({ activeTabId, isPanelOpen, compositions }) => ({ activeTabId, isPanelOpen, compositions }),
  }),
)

useView.subscribe(({ isPanelOpen }, before) => {
  if (isPanelOpen !== before.isPanelOpen && !isPhone()) usePreferences.setState({ isPanelOpen })
})

useWorkspace.subscribe(({ tabs, panes }, before) => {
  if (tabs === before.tabs) return
  const { activeTabId, compositions } = useView.getState()
  useView.setState({ compositions: Object.fromEntries(Object.entries(compositions).filter(([id]) => id in panes)) })
  const next = tabToShow(tabs, before.tabs, activeTabId)
  if (!next) useView.setState({ activeTabId: undefined })
  else if (next.id !== activeTabId) selectTab(next.id)
  else if (next.paneId !== before.tabs.find(({ id }) => id === activeTabId)?.paneId) selectTab(next.id)
})

function tabToShow(tabs: Tab[], before: Tab[], activeTabId?: string): Tab | undefined {
  const isActive = ({ id }: Tab) => id === activeTabId
  if (before.length === 0) return tabs.find(isActive) ?? tabs.find(({ isCurrent }) => isCurrent) ?? tabs[0]
  // A window has one view, but a tab that comes to a browser page may be another page's doing.
  const arrived = tabs.find((tab) => IS_DESKTOP && tab.isCurrent && !before.some(({ id }) => id === tab.id))
  // When the active tab goes, the one that takes its place becomes active.
  return arrived ?? tabs.find(isActive) ?? tabs[before.findIndex(isActive)] ?? tabs.at(-1)
}

/** Whether an answer that went to the panel would be seen there. */
export function showsChat({ isPanelOpen, panelTab }: ViewStore): boolean {
  return isPanelOpen && panelTab === 'chat'
}

export function activeTab(): Tab | undefined {
  return useWorkspace.getState().tabs.find(({ id }) => id === useView.getState().activeTabId)
}

export function useActiveTab(): Tab | undefined {
  const activeTabId = useView((state) => state.activeTabId)
  return useWorkspace(({ tabs }) => tabs.find(({ id }) => id === activeTabId))
}

/** Does nothing for a tab that is gone, or is another window's. */
export function selectTab(activeTabId: string | undefined): void {
  if (!useWorkspace.getState().tabs.some(({ id }) => id === activeTabId)) return
  useView.setState({ activeTabId, isReviewLarge: false, focus: { target: 'terminal' } })
}

export function focusTerminal(): void {
  useView.setState({ focus: { target: 'terminal' } })
}

/** On a phone the panel makes way. */
export function revealTerminal(): void {
  if (isPhone()) useView.setState({ isPanelOpen: false })
}

export function showTerminal(): void {
  revealTerminal()
  focusTerminal()
}

export function focusComposer(): void {
  useView.setState({ isPanelOpen: true, panelTab: 'chat', focus: { target: 'composer' } })
}

export function focusChanges(): void {
  useView.setState({ isPanelOpen: true, panelTab: 'changes', focus: { target: 'changes' } })
}

export function enlargeReview(): void {
  useView.setState({ isReviewLarge: true })
}

export function shrinkReview(): void {
  useView.setState({ isReviewLarge: false, focus: { target: 'changes' } })
}

export function showPanel(panelTab: ViewStore['panelTab']): void {
  useView.setState(({ focus }) => ({
    isPanelOpen: true,
    panelTab,
    // The tab would serve an old request as it appears, and take the keyboard from wherever it is by now.
    focus: focus.target === 'terminal' ? focus : { target: 'none' },
  }))
}

export function togglePanel(): void {
  useView.setState(({ isPanelOpen }) => ({ isPanelOpen: !isPanelOpen, focus: { target: 'terminal' } }))
}

export function compose(paneId: string, change: Partial<Composition>): void {
  useView.setState(({ compositions }) => ({
    compositions: { ...compositions, [paneId]: { ...EMPTY_COMPOSITION, ...compositions[paneId], ...change } },
  }))
}

/** Puts a message that could not be sent before whatever has been written since. */
export function giveBack(paneId: string, unsent: Partial<Composition> & { text: string }): void {
  const since = useView.getState().compositions[paneId]?.text
  compose(paneId, { ...unsent, text: since ? `${unsent.text}\n\n${since}` : unsent.text })
}

export function openDialog(dialog: Dialog): void {
  useView.setState({ dialog })
}

export function previewRestore(paneId: string, scope: RestoreScope): void {
  openDialog({ kind: 'restore', paneId, scope })
}

export function openSettings(): void {
  openDialog({ kind: 'settings' })
}

export function browseConversations(): void {
  openDialog({ kind: 'conversations' })
}

export function searchHistory(): void {
  openDialog({ kind: 'history' })
}

export function closeDialog(): void {
  useView.setState({ dialog: undefined, focus: { target: 'terminal' } })
}

export function showFailure(failure: unknown): void {
  useView.setState({ failure: { message: messageOf(failure) } })
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure)
}
