import type { Terminal } from '@xterm/headless'

/** A full reset gives xterm a new buffer, and leaves the old one's markers standing on rows that are gone. This ends them. */
export function endMarkersAtReset(terminal: Pick<Terminal, 'buffer' | 'markers'>): void {
  // Each buffer has one list for as long as it lives.
  let markers = terminal.markers
  terminal.buffer.onBufferChange(({ type }) => {
    if (type === 'alternate' || terminal.markers === markers) return
    for (const marker of [...markers]) marker.dispose()
    markers = terminal.markers
  })
}
