import { useEffect, useRef, useState } from 'react'
import { BUILT_IN, formatBytes, type ModelShelf, type Weights } from '../../preload/contract/built-in-models'
import { request, send } from '../state/connection'
import { useWorkspace } from '../state/workspace-store'
import { Problem } from '../ui/feedback'

interface Props {
  weights: Weights
  shelf: ModelShelf
  isInUse: boolean
  isBusy: boolean
  onUse: () => void
}

/** One of the catalogue's models: what it takes, and its download. */
export function WeightsCard({ weights, shelf, isInUse, isBusy, onUse }: Props) {
  const { name, title, about, licence, bytes, memoryBytes } = weights
  const state = shelf.states[name] ?? { kind: 'absent', bytes: 0 }
  const [isDeleting, setDeleting] = useState(false)
  // A download outlasts many renders.
  const use = useRef<() => void>(undefined)
  useEffect(() => {
    use.current = onUse
    return () => (use.current = undefined)
  })
  // Why it failed comes with the state, for every view.
  const pull = () =>
    void request('weights.pull', { name }).then(
      (isWhole) => isWhole && (use.current ? use.current() : adoptQuietly(name)),
      () => undefined,
    )
  const remove = () => {
    setDeleting(false)
    send('weights.delete', { name })
  }

  return (
    <li className="weights stack" aria-label={title}>
      <div>
        <strong>{title}</strong> {isInUse && state.kind === 'ready' && <span className="pill accent">In use</span>}
        <p>{about}</p>
        <small className="muted">
          {formatBytes(bytes)} · needs about {formatBytes(memoryBytes)} of memory · {licence}
        </small>
      </div>
      {memoryBytes > shelf.memoryBytes && (
        <small className="error">This computer has only {formatBytes(shelf.memoryBytes)} of memory.</small>
      )}
      {state.kind === 'downloading' && <progress aria-label={`Download of ${title}`} max={bytes} value={state.bytes} />}
      <div className="buttons">
        {state.kind === 'downloading' ? (
          <button className="button" disabled={state.isElsewhere} onClick={() => send('weights.cancel', { name })}>
            {state.isElsewhere ? 'Another Pilotfish is downloading it' : 'Cancel'}
          </button>
        ) : state.kind === 'absent' ? (
          <button className="button" onClick={pull}>
            {state.bytes > 0 ? 'Resume' : 'Download and use'}
          </button>
        ) : (
          <button className={isInUse ? 'button' : 'button primary'} disabled={isBusy} onClick={onUse}>
            {isInUse ? 'Test and save' : 'Use'}
          </button>
        )}
        {state.kind !== 'ready' && state.bytes > 0 && (
          <small className="muted">
            {state.kind === 'downloading' && state.bytes === bytes
              ? 'Verifying…'
              : `${formatBytes(state.bytes)} of ${formatBytes(bytes)}`}
          </small>
        )}
        {(state.kind === 'ready' || (state.kind === 'absent' && state.bytes > 0)) && (
          <button
            className="link"
            // The second half of a double click is no answer.
            onClick={({ detail }) => (isDeleting && detail < 2 ? remove() : setDeleting(true))}
            onBlur={() => setDeleting(false)}
          >
            {isDeleting ? 'Delete it from the disk?' : 'Delete'}
          </button>
        )}
      </div>
      {state.kind === 'absent' && <Problem error={state.problem} />}
    </li>
  )
}

/** After a download that has outlasted its form. The user has moved on, and keeps any model that they have chosen since. */
function adoptQuietly(name: string): void {
  if (useWorkspace.getState().configuration.models.chat) return
  send('settings.update', { changes: { 'model.baseUrl': BUILT_IN, 'model.name': name } })
}
