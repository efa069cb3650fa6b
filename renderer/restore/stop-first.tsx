import { send } from '../state/connection'

/** For what cannot be done under an agent that is still at work. */
export function StopFirst({ paneId }: { paneId: string }) {
  return (
    <div className="needs-you stop-first">
      <p>The AI is still at work in this pane.</p>
      <button className="button" onClick={() => send('chat.stop', { paneId })}>
        Stop it first
      </button>
    </div>
  )
}
