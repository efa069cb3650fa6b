import { randomUUID } from 'node:crypto'
import { stripVTControlCharacters } from 'node:util'
import { paneIdsIn, type Layout, type Tab } from '../../preload/contract/layout'
import { Failure } from '../base/failure'
import { savedPanesIn, type SavedLayout, type SavedPane } from '../storage/session-format'
import { holderOf } from './isolated-tabs'
import { Isolation } from './isolation'
import type { KeptTab } from './saved-tabs'
import type { Workspace } from './workspace'

const DIVIDER = '── Restored. This is a new shell. ──'

/** Brings a tab back with its splits, folders, scrollback and conversations. Its shells are new, and nothing runs again. */
export async function reviveTab(workspace: Workspace, { tab: saved, texts, index }: KeptTab): Promise<Tab> {
  const savedPanes = savedPanesIn(saved.layout)
  await workspace.launcher.prepare(...savedPanes.map(({ profile }) => profile))
  const isolations = new Map<string, Isolation | undefined>()
  for (const { id, cloneId } of savedPanes) isolations.set(id, await openClone(workspace, cloneId))

  // With no wait from here on, since views forget a pane that is in no tab.
  const newIds = new Map<string, string>()
  const revive = (part: SavedLayout): Layout => {
    if (part.kind === 'split')
      return { ...part, id: randomUUID(), first: revive(part.first), second: revive(part.second) }
    const paneId = revivePane(workspace, part, texts.get(part.id), isolations.get(part.id))
    newIds.set(part.id, paneId)
    return { kind: 'pane', paneId }
  }
  const layout = revive(saved.layout)
  const tab = { ...saved, id: randomUUID(), layout, paneId: newIds.get(saved.paneId) ?? paneIdsIn(layout)[0] ?? '' }
  workspace.tabs.place(tab, index)
  return tab
}

/** In the window of the tab `beside`. */
export function reopenTab(workspace: Workspace, beside?: string): Promise<Tab> {
  const kept = workspace.closedTabs.pop()
  if (!kept) throw new Failure('There is no closed tab to reopen.')
  const { tabs } = workspace
  const windowId = (tabs.find(beside) ?? tabs.all.at(-1))?.windowId ?? kept.tab.windowId
  const index = windowId === kept.tab.windowId ? kept.index : undefined
  return reviveTab(workspace, { ...kept, index, tab: { ...kept.tab, windowId, isCurrent: true } })
}

function revivePane(workspace: Workspace, saved: SavedPane, text = '', isolation?: Isolation): string {
  const profile = workspace.launcher.restorable(saved.profile)
  const pane = workspace.createPane(saved.size, { profile, isolation })
  if (text) pane.terminal.screen.print(withDivider(text))
  pane.setPrivate(saved.isPrivate)
  const cwd = isolation?.clone.startFolder ?? saved.cwd
  pane.launch(isolation ? workspace.launcher.shellFor(cwd) : { ...workspace.launcher.launchFor(profile, cwd), cwd })
  try {
    if (saved.conversationId) workspace.openConversation(pane.id, saved.conversationId)
  } catch (error) {
    // It has been deleted, or opened elsewhere.
    if (!(error instanceof Failure)) throw error
  }
  return pane.id
}

/** A pane that lay unused since the last restore already ends in one. */
function withDivider(text: string): string {
  const lastLine = text.slice(text.lastIndexOf('\n', text.length - 2) + 1)
  return stripVTControlCharacters(lastLine).trim() === DIVIDER ? text : `${text}\x1b[0;2m${DIVIDER}\x1b[0m\r\n`
}

/** Undefined if the clone is gone or in use, or has no sandbox any more. The pane is then an ordinary one, in the project. */
async function openClone(workspace: Workspace, id?: string): Promise<Isolation | undefined> {
  if (!id || holderOf(workspace, id)) return undefined
  return Isolation.open(id, workspace.services).catch(() => undefined)
}
