import './context.css'
import type { RequestView } from '../../preload/contract/context'
import type { PaneInfo } from '../../preload/contract/pane'
import { describeSpending, formatDollars, formatTokens } from '../../preload/contract/spending'
import { openSettingsAt } from '../settings/settings-search'
import { useRequest } from '../state/use-request'
import { useWorkspace } from '../state/workspace-store'

/** What leaves the machine from this pane, and what it costs. */
export function ContextView({ pane }: { pane: PaneInfo }) {
  const configuration = useWorkspace((state) => state.configuration)
  const today = useWorkspace((state) => state.today)
  const lastMessageId = useWorkspace(({ conversations }) => conversations[pane.id]?.messages.at(-1)?.id)
  const version = JSON.stringify([pane, lastMessageId, configuration])
  const { result, error } = useRequest('context.read', { paneId: pane.id }, version)
  const { settings } = configuration
  return (
    <div className="stack context">
      <dl aria-label="Spending">
        <dt>This conversation</dt>
        <dd>{describeSpending(pane.spending)}</dd>
        <dt>Today</dt>
        <dd>{describeSpending(today)}</dd>
        <dt>Daily cap</dt>
        <dd>
          <button
            className="link"
            title="Change it in Settings"
            onClick={() => openSettingsAt('spending.dailyDollars')}
          >
            {formatDollars(settings['spending.dailyDollars'])}, or {formatTokens(settings['spending.dailyTokens'])}{' '}
            tokens at an unknown price
          </button>
        </dd>
      </dl>
      {!settings['privacy.redact'] && <p className="error">Hiding secrets is switched off in Settings.</p>}
      {error && <p className="error">{error}</p>}
      {!result && !error && <p className="muted">Counting…</p>}
      {result && <Request title="Next request" request={result.next} />}
      {result && (
        <Request
          title="Last request"
          request={result.last ?? 'Nothing has been sent since this conversation was opened.'}
        />
      )}
      {result?.lastSuggestion && <Request title="Last request for a suggestion" request={result.lastSuggestion} />}
    </div>
  )
}

function Request({ title, request }: { title: string; request: RequestView | string }) {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {typeof request === 'string' ? <p className="muted">{request}</p> : <Parts request={request} />}
    </section>
  )
}

function Parts({ request: { model, parts, budgetTokens, hiddenSecrets, wire } }: { request: RequestView }) {
  const tokens = parts.reduce((sum, part) => sum + part.tokens, 0)
  const facts = [
    model,
    `${formatTokens(tokens)} of ${formatTokens(budgetTokens)} tokens`,
    hiddenSecrets > 0 && `${hiddenSecrets} ${hiddenSecrets === 1 ? 'secret' : 'secrets'} hidden`,
  ]
  return (
    <>
      <p className="muted">{facts.filter(Boolean).join(' · ')}</p>
      {parts.map(({ label, text, tokens: own }, index) => (
        <details key={index} open={!wire && index === parts.length - 1}>
          <summary>
            <span>{label}</span>
            <span className="muted clip">{text.slice(0, 120)}</span>
            <span className="muted">{formatTokens(own)}</span>
          </summary>
          <pre>{text}</pre>
        </details>
      ))}
      {wire && (
        <details>
          <summary>
            <span>As sent</span>
            <span className="muted clip">POST {wire.url}</span>
          </summary>
          <pre>{wire.body}</pre>
        </details>
      )}
    </>
  )
}
