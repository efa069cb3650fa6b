import type { ActionId } from '../../preload/contract/actions'
import type { Tab } from '../../preload/contract/layout'
import type { Params } from '../../preload/contract/requests'
import type { Settings } from '../../preload/contract/settings'
import { approveProposal, showGoal, undoLastGoal } from '../goal/goal-actions'
import { focusNeighbour, resizePane, splitPane } from '../splits/pane-actions'
import { send } from '../state/connection'
import {
  activeTab,
  browseConversations,
  focusChanges,
  focusComposer,
  focusTerminal,
  openDialog,
  openSettings,
  revealTerminal,
  searchHistory,
  showPanel,
  showTerminal,
  togglePanel,
} from '../state/view-store'
import { useWorkspace } from '../state/workspace-store'
import { closeFocusedPane, closeTabs } from '../tabs/closing'
import {
  detachTab,
  moveTab,
  openTab,
  reopenTab,
  selectNeighbour,
  selectTabAt,
  startRenaming,
} from '../tabs/tab-actions'
import { attach, takeOffer, TERMINAL_ACTIONS } from '../terminal/terminal-actions'
import { copy, paste, selectAll } from './editing'

const ZOOMS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3]

const inTab = (action: (tab: Tab) => void) => () => {
  const tab = activeTab()
  if (tab) action(tab)
}
const inPane = (action: (paneId: string) => void) => inTab(({ paneId }) => action(paneId))
const inShell = (name: 'shell.enable' | 'pane.toggleZoom' | 'chat.insert') =>
  inPane((paneId) => {
    send(name, { paneId })
    showTerminal()
  })
const inTerminal = (name: keyof typeof TERMINAL_ACTIONS) =>
  inPane((paneId) => {
    revealTerminal()
    TERMINAL_ACTIONS[name](paneId)
  })
const inWindow = (action: Params<'window.perform'>['action']) => () => send('window.perform', { action })
const change =
  <Key extends keyof Settings>(key: Key, next: (old: Settings[Key]) => Settings[Key]) =>
  () =>
    send('settings.update', { changes: { [key]: next(useWorkspace.getState().configuration.settings[key]) } })

/** What each action does. */
export const PERFORMERS: Record<ActionId, () => void> = {
  'window.new': () => send('tab.open', { beside: activeTab()?.id, isInNewWindow: true }),
  'tab.new': openTab,
  'tab.newWithProfile': () => openDialog({ kind: 'profiles' }),
  'tab.reopen': reopenTab,
  'pane.splitRight': inPane((paneId) => splitPane(paneId, 'row')),
  'pane.splitDown': inPane((paneId) => splitPane(paneId, 'column')),
  'shell.enable': inShell('shell.enable'),
  'pane.togglePrivate': inPane((paneId) =>
    send('pane.setPrivate', { paneId, isPrivate: !useWorkspace.getState().panes[paneId]?.isPrivate }),
  ),
  'pane.close': inTab(closeFocusedPane),
  'tab.close': inTab((tab) => closeTabs([tab])),
  'window.close': inWindow('close'),
  'app.quit': inWindow('quit'),

  'edit.copy': copy,
  'edit.paste': paste,
  'edit.selectAll': selectAll,
  'terminal.clear': inTerminal('terminal.clear'),
  'find.open': inTerminal('find.open'),
  'history.search': searchHistory,
  'command.previous': inTerminal('command.previous'),
  'scroll.top': inTerminal('scroll.top'),
  'scroll.bottom': inTerminal('scroll.bottom'),
  'command.next': inTerminal('command.next'),
  'command.copy': inPane(TERMINAL_ACTIONS['command.copy']),
  'command.copyOutput': inPane(TERMINAL_ACTIONS['command.copyOutput']),
  'command.rerun': inTerminal('command.rerun'),
  'settings.open': openSettings,
  'remote.open': () => openDialog({ kind: 'remote' }),

  'palette.open': () => openDialog({ kind: 'palette' }),
  'panel.toggle': togglePanel,
  'zoom.in': change('window.zoom', (old) => ZOOMS.find((zoom) => zoom > old) ?? old),
  'zoom.out': change('window.zoom', (old) => ZOOMS.findLast((zoom) => zoom < old) ?? old),
  'zoom.reset': change('window.zoom', () => 1),
  'screenReader.toggle': change('terminal.screenReader', (isOn) => !isOn),
  'window.fullScreen': inWindow('fullScreen'),
  'window.reload': () => location.reload(),

  'chat.focus': () => (document.activeElement?.closest('.chat-panel') ? focusTerminal() : focusComposer()),
  'line.flip': inPane((paneId) => send('terminal.flip', { paneId })),
  'command.explain': inPane((paneId) => takeOffer(paneId, 'explain')),
  'command.fix': inPane((paneId) => takeOffer(paneId, 'fix')),
  'chat.attach': inPane(attach),
  'chat.insert': inShell('chat.insert'),
  'goal.new': inPane(showGoal),
  'goal.newIsolated': inPane((paneId) => showGoal(paneId, true)),
  'goal.approve': inPane(approveProposal),
  'chat.stop': inPane((paneId) => send('chat.stop', { paneId })),
  'changes.show': focusChanges,
  'goal.undo': inPane(undoLastGoal),
  'context.show': () => showPanel('context'),
  'conversation.new': inPane((paneId) => {
    send('conversation.new', { paneId })
    focusComposer()
  }),
  'conversation.restart': inPane((paneId) => openDialog({ kind: 'restart', paneId })),
  'conversation.browse': browseConversations,

  'tab.next': inTab((tab) => selectNeighbour(tab, 1)),
  'tab.previous': inTab((tab) => selectNeighbour(tab, -1)),
  'tab.moveRight': inTab((tab) => moveTab(tab, 1)),
  'tab.moveLeft': inTab((tab) => moveTab(tab, -1)),
  'tab.detach': inTab(({ id }) => detachTab(id)),
  'tab.rename': inTab(({ id }) => startRenaming(id)),
  'pane.focusLeft': inTab((tab) => focusNeighbour(tab, 'left')),
  'pane.focusRight': inTab((tab) => focusNeighbour(tab, 'right')),
  'pane.focusUp': inTab((tab) => focusNeighbour(tab, 'up')),
  'pane.focusDown': inTab((tab) => focusNeighbour(tab, 'down')),
  'pane.wider': inTab((tab) => resizePane(tab, 'row', 1)),
  'pane.narrower': inTab((tab) => resizePane(tab, 'row', -1)),
  'pane.taller': inTab((tab) => resizePane(tab, 'column', 1)),
  'pane.shorter': inTab((tab) => resizePane(tab, 'column', -1)),
  'pane.zoom': inShell('pane.toggleZoom'),
  'tab.1': () => selectTabAt(0),
  'tab.2': () => selectTabAt(1),
  'tab.3': () => selectTabAt(2),
  'tab.4': () => selectTabAt(3),
  'tab.5': () => selectTabAt(4),
  'tab.6': () => selectTabAt(5),
  'tab.7': () => selectTabAt(6),
  'tab.8': () => selectTabAt(7),
  'tab.9': () => selectTabAt(-1),

  'help.logs': () => openDialog({ kind: 'logs' }),
  'help.debug': () => openDialog({ kind: 'debug' }),
}
