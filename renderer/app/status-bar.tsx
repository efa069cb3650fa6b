import { Lock, LockOpen, Server } from 'lucide-react'
import { flushSync } from 'react-dom'
import { titleOf } from '../../preload/contract/built-in-models'
import { isGoal } from '../../preload/contract/conversation'
import type { PaneInfo } from '../../preload/contract/pane'
import type { Settings } from '../../preload/contract/settings'
import { describeSpending, formatDollars, formatTokens, type Spending } from '../../preload/contract/spending'
import { RemoteSign } from '../remote/remote-sign'
import { openSettingsAt } from '../settings/settings-search'
import { useIsViewOnly } from '../state/access'
import { send } from '../state/connection'
import { closeDialog, focusTerminal, openSettings, showPanel, useView } from '../state/view-store'
import { useWorkspace } from '../state/workspace-store'
import { labelled } from '../ui/shortcuts'
import { dispatch } from './dispatch'

export function StatusBar({ pane }: { pane?: PaneInfo }) {
  const { models, problems, settings } = useWorkspace((state) => state.configuration)
  const today = useWorkspace((state) => state.today)
  const model = pane && isGoal(pane.activity) ? models.goals : models.chat
  const isViewOnly = useIsViewOnly()
  const enable = labelled('shell.enable')
  return (
    <footer className="status-bar">
      {pane && (
        <>
          {pane.host && (
            <strong className="status-host" title={`Commands in this pane run as ${pane.host}`}>
              <Server size={12} role="img" aria-label="Host" />
              <span className="clip">{pane.host}</span>
            </strong>
          )}
          <span>{pane.shell}</span>
          <span className="clip">{pane.folder}</span>
          {pane.branch && <span className="clip">{pane.branch}</span>}
          {pane.state.kind === 'unintegrated' && (
            <span className="clip status-note" title={pane.state.reason}>
              Integration is off. {pane.state.reason}
            </span>
          )}
          {pane.canEnable && !isViewOnly && (
            <button className="status-enable" title={enable.title} onClick={enableShell}>
              {enable.label}
            </button>
          )}
        </>
      )}
      <span className="status-gap" />
      <RemoteSign />
      {problems.length > 0 && !isViewOnly && (
        <button className="status-problem" onClick={openSettings}>
          Check your settings
        </button>
      )}
      {pane && !isViewOnly && <PrivacySwitch pane={pane} />}
      <button
        className="clip"
        disabled={isViewOnly}
        title={model?.baseUrl}
        onClick={() => openSettingsAt('model.name')}
      >
        {model ? titleOf(model) : 'No model'}
      </button>
      {pane?.lastRequest && !isViewOnly && (
        <button className="status-minor" title="The last request, and its budget" onClick={showContext}>
          {formatTokens(pane.lastRequest.tokens)} / {formatTokens(pane.lastRequest.budgetTokens)} tokens
        </button>
      )}
      {model && (
        <button
          className="clip"
          disabled={isViewOnly}
          title={`Today: ${describeSpending(today)}`}
          onClick={showContext}
        >
          {describeDay(today, settings)}
        </button>
      )}
    </footer>
  )
}

/** On a phone this bar is in a dialog. */
function leaveDialog(): void {
  if (useView.getState().dialog) flushSync(closeDialog)
}

function enableShell(): void {
  leaveDialog()
  dispatch('shell.enable')
}

function showContext(): void {
  leaveDialog()
  showPanel('context')
}

function PrivacySwitch({ pane: { id: paneId, isPrivate } }: { pane: PaneInfo }) {
  const Icon = isPrivate ? Lock : LockOpen
  const toggle = () => {
    send('pane.setPrivate', { paneId, isPrivate: !isPrivate })
    focusTerminal()
  }
  const title = isPrivate
    ? 'Nothing from this pane is sent or stored. Click to end that'
    : 'Make this pane private: nothing sent, nothing stored'
  return (
    <button className="status-privacy" aria-label="Private" aria-pressed={isPrivate} title={title} onClick={toggle}>
      <Icon size={12} aria-hidden />
      {isPrivate && 'Private'}
    </button>
  )
}

function describeDay({ dollars, unpricedTokens }: Spending, settings: Settings): string {
  const priced = `${formatDollars(dollars)} of ${formatDollars(settings['spending.dailyDollars'])}`
  const unpriced = `${formatTokens(unpricedTokens)} of ${formatTokens(settings['spending.dailyTokens'])} tokens`
  if (unpricedTokens === 0) return `${priced} today`
  return dollars > 0 ? `${priced}, and ${unpriced} at an unknown cost, today` : `Cost unknown: ${unpriced} today`
}
