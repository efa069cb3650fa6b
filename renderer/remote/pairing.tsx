import { useEffect, useState } from 'react'
import type { DeviceAccess, Invitation } from '../../preload/contract/remote'
import { request, send } from '../state/connection'
import { useAttempt } from '../state/use-attempt'
import { messageOf } from '../state/view-store'
import { useWorkspace } from '../state/workspace-store'
import { Choice } from '../ui/choice'
import { CopyButton } from '../ui/copy-button'
import { Problem } from '../ui/feedback'
import { bringIntoView } from '../ui/scrolling'
import { QrCode } from './qr-code'

const ACCESSES = [
  ['control', 'With full control'],
  ['view', 'To view only'],
] as const

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })

/** Invites one device. The invitation lasts no longer than it is shown. */
export function Pairing({ hasCertificate }: { hasCertificate: boolean }) {
  const devices = useWorkspace(({ remote }) => remote.devices)
  const [access, setAccess] = useState<DeviceAccess>('control')
  const [open, setOpen] = useState<{ invitation: Invitation; known: string[] }>()
  const { attempt, error } = useAttempt()
  const code = open?.invitation.code
  useEffect(() => (code ? () => send('remote.withdraw', { code }) : undefined), [code])

  const invite = async () =>
    setOpen({ invitation: await request('remote.invite', { access }), known: devices.map(({ id }) => id) })
  if (open && devices.some(({ id }) => !open.known.includes(id))) setOpen(undefined)

  if (open)
    return <Code {...open} access={access} hasCertificate={hasCertificate} onCancel={() => setOpen(undefined)} />
  return (
    <>
      <div className="buttons pairing-start">
        <button className="button primary" onClick={() => attempt(invite)}>
          Pair a device
        </button>
        <Choice label="What the device may do" options={ACCESSES} value={access} onChange={setAccess} />
      </div>
      <Problem error={error} />
    </>
  )
}

interface CodeProps {
  invitation: Invitation
  access: DeviceAccess
  hasCertificate: boolean
  onCancel: () => void
}

function Code({ invitation: { url, expiresAt }, access, hasCertificate, onCancel }: CodeProps) {
  const [isExpired, setIsExpired] = useState(false)
  const [error, setError] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setIsExpired(true), expiresAt - Date.now())
    return () => clearTimeout(timer)
  }, [expiresAt])

  if (isExpired) {
    return (
      <div className="offer" role="status">
        The code has expired.
        <button className="button" onClick={onCancel}>
          Start again
        </button>
      </div>
    )
  }
  return (
    <section ref={bringIntoView} className="pairing" aria-label="Pairing">
      <QrCode text={url} label="QR code of the pairing link" />
      <div className="stack">
        <p>
          <strong>Scan this with the device.</strong> It works once, until {TIME.format(expiresAt)}, and{' '}
          {access === 'view' ? 'lets the device watch your panes' : 'gives full control of your shells'}.
        </p>
        {hasCertificate && (
          <p className="muted">If the browser warns of the certificate, compare its fingerprint with the one above.</p>
        )}
        <code>{url}</code>
        <div className="buttons">
          <CopyButton label="Copy the link" read={() => url} onFailure={(failure) => setError(messageOf(failure))} />
          <button className="button" autoFocus onClick={onCancel}>
            Cancel
          </button>
        </div>
        <Problem error={error} />
      </div>
    </section>
  )
}
