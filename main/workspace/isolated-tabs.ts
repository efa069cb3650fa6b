import type { WaitingClone } from '../../preload/contract/changes'
import type { Tab } from '../../preload/contract/layout'
import { realPath } from '../agent/project'
import { explain, Failure } from '../base/failure'
import { tildeFolder } from '../base/text'
import { listClones } from '../sandbox/clone-record'
import { findSandbox } from '../sandbox/sandbox'
import { Isolation, NOTHING_TO_CLONE } from './isolation'
import type { Pane } from './pane'
import type { Workspace } from './workspace'

/** Why a goal cannot be isolated from this pane, if it cannot. */
export async function whyNoIsolation({ services }: Workspace, pane: Pane): Promise<string | undefined> {
  try {
    projectToClone(pane)
    await findSandbox(services.host)
    return undefined
  } catch (error) {
    return explain(error)
  }
}

/** Opens a tab on a clone of the pane's project and starts the goal there, or else leaves nothing behind. */
export async function startIsolated(workspace: Workspace, from: Pane, goal: string, hasNetwork: boolean): Promise<Tab> {
  const project = projectToClone(from)
  // A missing model or a private pane is found before anything is copied.
  await from.assistant.briefing.openChannel('goal')
  const cwd = realPath(from.terminal.tracker.cwd)
  const isolation = await Isolation.create({ project, cwd, goal, hasNetwork }, workspace.services)
  let tab: Tab | undefined
  try {
    tab = workspace.openTab({ beside: workspace.tabs.holding(from.id)?.id, isolation })
    const { assistant } = workspace.pane(tab.paneId)
    assistant.level = from.assistant.level
    await assistant.submit({ intent: 'goal', text: goal })
    return tab
  } catch (error) {
    if (tab) await workspace.closeTab(tab.id)
    await isolation.discard()
    throw error
  }
}

export async function keepIsolated(workspace: Workspace, pane: Pane): Promise<{ branch: string; leftovers: string[] }> {
  pane.assistant.requireIdle()
  const kept = await isolationOf(pane).keep()
  if (kept.leftovers.length === 0) await discardIsolated(workspace, pane)
  return kept
}

/** Deletes the clone unless something would be lost with it, and says what. */
export async function finishIsolated(workspace: Workspace, pane: Pane): Promise<string[]> {
  const leftovers = await isolationOf(pane).describeLeftovers()
  if (leftovers.length === 0) await discardIsolated(workspace, pane)
  return leftovers
}

export async function discardIsolated(workspace: Workspace, pane: Pane): Promise<void> {
  const isolation = isolationOf(pane)
  const tab = workspace.tabs.holding(pane.id)
  // Closing the last tab would quit.
  if (tab && workspace.panes.length === 1) workspace.openTab({ beside: tab.id })
  await workspace.closePane(pane.id)
  await isolation.discard()
}

export function waitingClones(workspace: Workspace): WaitingClone[] {
  const { host } = workspace.services
  return listClones(host)
    .filter(({ id }) => !holderOf(workspace, id))
    .map(({ id, goal, project, branch }) => ({ id, goal, branch, project: tildeFolder(project, host.home) }))
}

/** Opens a tab on a waiting clone, with its conversation. Nothing runs by itself. */
export async function reopenIsolated(workspace: Workspace, id: string): Promise<Tab> {
  const isolation = await Isolation.open(id, workspace.services)
  const conversationId = await isolation.readConversationId()
  const holder = holderOf(workspace, id)
  const tab = (holder && workspace.tabs.holding(holder.id)) ?? workspace.openTab({ isolation })
  try {
    if (conversationId && !holder) workspace.openConversation(tab.paneId, conversationId)
  } catch (error) {
    // The clone can be reviewed without it.
    if (!(error instanceof Failure)) throw error
  }
  return tab
}

export function holderOf({ panes }: Workspace, cloneId: string): Pane | undefined {
  return panes.find(({ assistant }) => assistant.review.isolation?.clone.id === cloneId)
}

function isolationOf({ assistant: { review } }: Pane): Isolation {
  if (!review.isolation) throw new Failure('This tab is not isolated.')
  return review.isolation
}

function projectToClone({ assistant: { review }, terminal }: Pane): string {
  if (review.isolation) throw new Failure('This tab is isolated already. Start an ordinary goal in it.')
  if (terminal.tracker.state.kind === 'unintegrated' || terminal.log.running?.by === 'user')
    throw new Failure('A program or another shell has the terminal, so the current machine and folder are unknown.')
  if (!review.currentProject) throw new Failure(NOTHING_TO_CLONE)
  return review.currentProject
}
