import type { Bridge, ViewMessage } from '../../preload/contract/wire'
import { findCredential } from './credential'
import { SocketLine, type LineListener } from './socket-line'

declare global {
  interface Window {
    pilotfish?: Bridge
  }
}

/**
 * Opens the line to main: Electron's port, or a WebSocket that reconnects by itself. Returns the way to send. What is sent
 * while the line is down is dropped, since keys and approvals that arrive late would meet another screen.
 */
export function openLink(listener: LineListener): (message: ViewMessage) => void {
  if (window.pilotfish) return window.pilotfish.connect(listener.receive)

  // Pasting a new address into the same tab changes only the fragment, which loads nothing.
  window.addEventListener('hashchange', () => location.reload())
  let line: SocketLine | undefined
  void findCredential().then(({ token, refusal }) => {
    if (token) line = new SocketLine(token, refusal, listener)
    else listener.onLoss(refusal)
  })
  const wake = () => document.hidden || line?.check()
  document.addEventListener('visibilitychange', wake)
  for (const type of ['online', 'offline']) window.addEventListener(type, wake)
  return (message) => line?.send(message)
}
