import './history.css'
import { Copy, Trash2 } from 'lucide-react'
import { useState, type KeyboardEvent } from 'react'
import type { HistoryMatch } from '../../preload/contract/history'
import { request } from '../state/connection'
import { useRequest } from '../state/use-request'
import { closeDialog, messageOf, revealTerminal } from '../state/view-store'
import { copyText } from '../ui/clipboard'
import { Dialog } from '../ui/dialog'
import { Problem } from '../ui/feedback'
import { Field } from '../ui/field'
import { IconButton } from '../ui/icon-button'
import { bringIntoView } from '../ui/scrolling'
import { formatMoment } from '../ui/when'

/** A row shows no more of a long line than this. */
const MAX_SHOWN_CHARS = 300

export function HistoryDialog({ paneId }: { paneId: string }) {
  const [query, setQuery] = useState('')
  const [place, setPlace] = useState(0)
  const [deletions, setDeletions] = useState(0)
  const [failure, setFailure] = useState<string>()
  const { result: matches, error, isCurrent } = useRequest('history.search', { query }, deletions)
  const chosen = Math.min(place, (matches?.length ?? 1) - 1)

  const fail = (thrown: unknown) => setFailure(messageOf(thrown))
  const take = (text?: string) => {
    if (text !== undefined) request('history.use', { paneId, text }).then(closeDialog).then(revealTerminal, fail)
  }
  const remove = (text: string) =>
    void request('history.delete', { text })
      .catch(fail)
      .then(() => setDeletions((count) => count + 1))
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey, nativeEvent } = event
    const text = matches?.[chosen]?.text
    if (nativeEvent.isComposing) return
    if (key === 'ArrowDown' || key === 'ArrowUp') setPlace(Math.max(0, chosen + (key === 'ArrowDown' ? 1 : -1)))
    else if (key === 'Delete' && shiftKey && isCurrent && text !== undefined && !event.repeat) remove(text)
    else if (key === 'Enter' && isCurrent) take(text)
    // A quick typist's Enter is for what they typed, and not for the list that is still showing.
    else if (key === 'Enter') void request('history.search', { query }).then(([first]) => take(first?.text), fail)
    else return
    event.preventDefault()
  }

  return (
    <Dialog title="History" className="list-dialog" onClose={closeDialog}>
      <Field
        label="Search"
        role="combobox"
        aria-expanded
        aria-haspopup="grid"
        aria-controls="history-matches"
        aria-activedescendant={matches?.length ? `history-match-${chosen}` : undefined}
        placeholder="Words, or letters in their order"
        hint="Enter puts a line on the command line without running it. Shift+Delete deletes it from this history."
        value={query}
        onChange={(next) => {
          setQuery(next)
          setPlace(0)
        }}
        onKeyDown={onKeyDown}
      />
      <Problem error={failure ?? error} />
      {matches?.length === 0 && (
        <p className="muted">
          {query ? 'Nothing matches. Try fewer letters.' : 'Nothing yet. What you run is kept here.'}
        </p>
      )}
      <div id="history-matches" className="history" role="grid" aria-label="Matches">
        {matches?.map((match, index) => (
          <div
            key={match.text}
            ref={index === chosen ? bringIntoView : undefined}
            role="row"
            aria-selected={index === chosen}
          >
            <div id={`history-match-${index}`} role="gridcell">
              <button className="history-line" tabIndex={-1} title={match.text} onClick={() => take(match.text)}>
                <Line {...match} />
                <Details {...match} />
              </button>
            </div>
            <div role="gridcell">
              <IconButton
                icon={Copy}
                label="Copy"
                tabIndex={index === chosen ? 0 : -1}
                onClick={() => void copyText(match.text).then(closeDialog, fail)}
              />
              <IconButton
                icon={Trash2}
                label="Delete"
                tabIndex={index === chosen ? 0 : -1}
                onClick={() => remove(match.text)}
              />
            </div>
          </div>
        ))}
      </div>
    </Dialog>
  )
}

function Line({ text, matched }: HistoryMatch) {
  const marked = new Set(matched)
  const characters = Array.from(text.slice(0, MAX_SHOWN_CHARS).matchAll(/./gsu))
  return (
    <code className="clip">
      {characters.map(({ index, 0: character }) =>
        marked.has(index) ? <mark key={index}>{character}</mark> : character.replace('\n', ' ⏎ '),
      )}
    </code>
  )
}

function Details({ exitCode, folder, startedAt }: HistoryMatch) {
  const facts = [startedAt !== undefined && formatMoment(startedAt), folder ?? "from the shell's own history"]
  return (
    <small className="muted clip">
      {exitCode !== undefined && <span data-failed={exitCode !== 0}>exit {exitCode} · </span>}
      {facts.filter(Boolean).join(' · ')}
    </small>
  )
}
