import type { ActionId } from '../../preload/contract/actions'
import type { Tab } from '../../preload/contract/layout'
import type { Params, RequestName, Result } from '../../preload/contract/requests'
import type { StreamBatch } from '../../preload/contract/stream'
import type { MainMessage } from '../../preload/contract/wire'
import { isViewOnly } from './access'
import { applyEvent } from './apply-event'
import { afterHandOver, handOver, isHandingOver } from './hand-over'
import { openLink } from './link'
import { ownPanes, ownTabs } from './own-window'
import { isPhone, useIsPhone } from './screen'
import { activeTab, showFailure, showsChat, useView } from './view-store'
import { useWorkspace } from './workspace-store'

const NOT_CONNECTED = 'Pilotfish is not connected. Try again once it is.'
const TYPING: RequestName[] = ['terminal.input', 'terminal.paste', 'terminal.acceptGhost']

const waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>()
const streams = new Map<string, (batch: StreamBatch) => void>()
let performAction: ((id: ActionId) => void) | undefined
let nextId = 1
let eventNumber = 0

const post = openLink({
  receive,
  onLoss(refusal) {
    useWorkspace.setState({ link: 'lost', refusal })
    for (const { reject } of waiting.values()) reject(new Error(NOT_CONNECTED))
    waiting.clear()
  },
  ping: () => void request('view.setPanel', { isOpen: showsChat(useView.getState()) }).catch(() => undefined),
})

// With room for all of a tab's panes again, the view follows the one that has the keyboard everywhere.
useIsPhone.subscribe(() => ownPanes.clear())

useView.subscribe((view, before) => {
  if (showsChat(view) !== showsChat(before)) send('view.setPanel', { isOpen: showsChat(view) })
  if (view.activeTabId && view.activeTabId !== before.activeTabId && !isOnlooker())
    send('tab.select', { tabId: view.activeTabId })
})

/** Sends a request and forgets it. If it fails, the user is told. */
export function send<Name extends RequestName>(name: Name, params: Params<Name>): void {
  if (!TYPING.includes(name) || !('paneId' in params)) return post({ name, params })
  const stagedId = useWorkspace.getState().panes[params.paneId]?.stagedId
  if (!isHandingOver()) return post({ name, params: { ...params, stagedId } })
  afterHandOver(() => {
    const paneId = activeTab()?.paneId
    if (paneId) post({ name, params: { ...params, paneId } })
  })
}

/** Sends a request and waits. It rejects with an error whose message is for the user. */
export async function request<Name extends RequestName>(name: Name, params: Params<Name>): Promise<Result<Name>> {
  if (useWorkspace.getState().link !== 'open') throw new Error(NOT_CONNECTED)
  const id = nextId++
  const result = new Promise((resolve, reject) => waiting.set(id, { resolve, reject }))
  post({ id, name, params })
  return (await result) as Result<Name>
}

/** Gives a pane its tab's keyboard: in every view, unless this one leaves the others as they are. */
export function focusPane(tab: Tab, paneId: string): void {
  if (isOnlooker()) {
    ownPanes.set(tab.id, paneId)
    return useWorkspace.setState(({ tabs }) => ({ tabs: ownTabs(tabs) }))
  }
  ownPanes.delete(tab.id)
  handOver(request('pane.focus', { paneId }))
}

function isOnlooker(): boolean {
  return isPhone() || isViewOnly()
}

/** A pane's output goes straight to its terminal, past React and the stores. */
export function onStream(paneId: string, listener: (batch: StreamBatch) => void): () => void {
  streams.set(paneId, listener)
  return () => void streams.delete(paneId)
}

/** Sets what happens when the user chooses something in a native menu. */
export function onAction(listener: (id: ActionId) => void): void {
  performAction = listener
}

function receive(message: MainMessage): void {
  switch (message.type) {
    case 'snapshot':
      eventNumber = message.number
      send('view.setPanel', { isOpen: showsChat(useView.getState()) })
      // What is open may be something that the device has just lost the right to use.
      if (message.access === 'view' && !isViewOnly()) useView.setState({ dialog: undefined })
      return useWorkspace.setState({
        ...message.state,
        tabs: ownTabs(message.state.tabs),
        access: message.access,
        link: 'open',
      })
    case 'event':
      // With an event missing the state would be wrong from here on, and a reload loses nothing.
      if (message.number !== ++eventNumber) return location.reload()
      return useWorkspace.setState((state) => applyEvent(state, message.event))
    case 'stream':
      return streams.get(message.paneId)?.(message.batch)
    case 'action':
      return performAction?.(message.id)
    case 'result':
      return take(message.id)?.resolve(message.result)
    case 'failure':
      return (take(message.id)?.reject ?? showFailure)(new Error(message.message))
  }
}

function take(id = 0) {
  const entry = waiting.get(id)
  waiting.delete(id)
  return entry
}
