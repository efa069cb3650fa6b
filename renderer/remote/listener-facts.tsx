import type { Listener } from '../../preload/contract/remote'
import { Problem } from '../ui/feedback'

/** Where a server listens and the fingerprint of its `proof`, or why it does not. */
export function ListenerFacts({ name, proof, listener }: { name: string; proof: string; listener: Listener }) {
  if (listener.kind === 'off') return null
  if (listener.kind === 'failed') return <Problem error={`${listener.reason} Then switch it off and on.`} />
  return (
    <dl className="fact-table">
      <dt>{name}</dt>
      <dd>{listener.address}</dd>
      {listener.fingerprint && (
        <>
          <dt>{proof}</dt>
          <dd>{listener.fingerprint}</dd>
        </>
      )}
    </dl>
  )
}
