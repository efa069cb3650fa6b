import './conversations.css'
import { Pencil, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { ConversationSummary } from '../../preload/contract/conversation'
import { request } from '../state/connection'
import { useRequest } from '../state/use-request'
import { closeDialog, focusComposer, messageOf } from '../state/view-store'
import { Dialog } from '../ui/dialog'
import { download } from '../ui/download'
import { Problem } from '../ui/feedback'
import { Field } from '../ui/field'
import { IconButton } from '../ui/icon-button'
import { formatMoment } from '../ui/when'
import { RenameForm } from './rename-form'

export function ConversationsDialog({ paneId }: { paneId: string }) {
  const [query, setQuery] = useState('')
  const [edits, setEdits] = useState(0)
  const [failure, setFailure] = useState<string>()
  const { result: found, error } = useRequest('conversation.search', { query }, edits)
  const attempt = (work: Promise<unknown>) =>
    work.then(
      () => setFailure(undefined),
      (thrown: unknown) => setFailure(messageOf(thrown)),
    )
  const open = (id: string) => request('conversation.open', { paneId, id }).then(closeDialog).then(focusComposer)
  // A quick typist's Enter is for what they typed, and not for the list that is still showing.
  const openFirst = () =>
    void attempt(request('conversation.search', { query }).then(([first]) => first && open(first.id)))
  const edit = (work: Promise<unknown>) => void attempt(work).then(() => setEdits((count) => count + 1))

  return (
    <Dialog title="Past conversations" className="list-dialog" onClose={closeDialog}>
      <Field
        label="Search"
        type="search"
        placeholder="Words from a question, an answer or a command"
        value={query}
        onChange={setQuery}
        onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && openFirst()}
      />
      <Problem error={failure ?? error} />
      {found?.length === 0 && (
        <p className="muted">
          {query
            ? 'No conversation has all of those words. Try fewer.'
            : 'None yet. Ask something, and it is kept here.'}
        </p>
      )}
      <ul className="conversations">
        {found?.map((summary) => (
          <Row
            key={summary.id}
            summary={summary}
            onOpen={() => void attempt(open(summary.id))}
            onRename={(title) => edit(request('conversation.rename', { id: summary.id, title }))}
            onDelete={() => edit(request('conversation.delete', { id: summary.id }))}
            onExport={(format) =>
              void attempt(request('conversation.export', { id: summary.id, format }).then(download))
            }
          />
        ))}
      </ul>
    </Dialog>
  )
}

interface RowProps {
  summary: ConversationSummary
  onOpen: () => void
  onRename: (title: string) => void
  onDelete: () => void
  onExport: (format: 'markdown' | 'json') => void
}

function Row({ summary: { title, folder, updatedAt, excerpt }, onOpen, onRename, onDelete, onExport }: RowProps) {
  const [doing, setDoing] = useState<'renaming' | 'deleting'>()
  if (doing === 'renaming') {
    const rename = (renamed: string) => {
      onRename(renamed)
      setDoing(undefined)
    }
    return (
      <li>
        <RenameForm title={title} onRename={rename} onCancel={() => setDoing(undefined)} />
      </li>
    )
  }
  return (
    <li>
      <button className="conversation-title" title="Go on with it in this pane" onClick={onOpen}>
        <strong className="clip">{title}</strong>
        {excerpt && <span className="clip">{excerpt}</span>}
        <small className="muted clip">
          {formatMoment(updatedAt)} · {folder}
        </small>
      </button>
      {doing === 'deleting' ? (
        <>
          <button className="button danger" onClick={onDelete}>
            Delete for good
          </button>
          <button className="button" autoFocus onClick={() => setDoing(undefined)}>
            Keep
          </button>
        </>
      ) : (
        <>
          <button className="pill" title="Export as Markdown" onClick={() => onExport('markdown')}>
            Markdown
          </button>
          <button className="pill" title="Export as JSON" onClick={() => onExport('json')}>
            JSON
          </button>
          <IconButton icon={Pencil} label="Rename" onClick={() => setDoing('renaming')} />
          <IconButton icon={Trash2} label="Delete" onClick={() => setDoing('deleting')} />
        </>
      )}
    </li>
  )
}
