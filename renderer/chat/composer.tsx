import { ArrowUp, Paperclip, X } from 'lucide-react'
import { useEffect, useRef, type KeyboardEvent } from 'react'
import { isGoal, type Activity } from '../../preload/contract/conversation'
import type { PaneInfo } from '../../preload/contract/pane'
import { startIsolatedGoal } from '../goal/goal-actions'
import { GoalOptions } from '../goal/goal-options'
import { LevelSelect } from '../goal/level-select'
import { request, send } from '../state/connection'
import { useDiskVersion } from '../state/disk-version'
import { useAttempt } from '../state/use-attempt'
import { useRequest } from '../state/use-request'
import {
  compose,
  EMPTY_COMPOSITION,
  focusComposer,
  focusTerminal,
  giveBack,
  showFailure,
  showPanel,
  useView,
} from '../state/view-store'
import { Pending } from '../ui/feedback'
import { IconButton } from '../ui/icon-button'
import { askToNotify } from '../ui/notification'

const PROMPTS = {
  ask: { label: 'Question', placeholder: 'Ask about this terminal…' },
  goal: { label: 'Goal', placeholder: 'What should get done?' },
  steer: { label: 'Message', placeholder: 'Steer the goal…' },
  password: { label: 'Message', placeholder: 'Type the password in the terminal' },
  reply: { label: 'Reply', placeholder: 'Reply to the question…' },
}

export function Composer({ pane }: { pane: PaneInfo }) {
  const { id: paneId, activity } = pane
  const composition = useView(({ compositions }) => compositions[paneId] ?? EMPTY_COMPOSITION)
  const { mode, text, hasNetwork } = composition
  const focus = useView((state) => state.focus)
  const field = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    if (focus.target === 'composer') field.current?.focus()
  }, [focus])

  const purpose = purposeOf(activity) ?? mode
  const place = JSON.stringify([pane.folder, pane.state.kind, useDiskVersion()])
  const foresight = useRequest('goal.foresee', purpose === 'goal' ? { paneId } : undefined, place)
  const foreseen = foresight.isCurrent ? foresight.result : undefined
  const isIsolated = purpose === 'goal' && composition.isIsolated
  const cloning = useAttempt()
  const canSend = text.trim() !== '' && !cloning.isPending && !(isIsolated && foreseen?.noIsolation)

  const submit = () => {
    if (!canSend || purpose === 'password') return
    if (purpose === 'goal') askToNotify()
    if (isIsolated) return cloning.attempt(() => startIsolatedGoal(paneId, text, hasNetwork).catch(showFailure))
    const sent =
      activity.kind === 'asking'
        ? request('goal.answer', { paneId, id: activity.id, text })
        : request(purpose === 'goal' ? 'goal.start' : 'chat.ask', { paneId, text })
    compose(paneId, EMPTY_COMPOSITION)
    sent.catch((error: unknown) => {
      giveBack(paneId, composition)
      showFailure(error)
    })
  }
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const { key, shiftKey, nativeEvent } = event
    if (nativeEvent.isComposing) return
    if (key === 'Enter' && !shiftKey) {
      event.preventDefault()
      submit()
    } else if (key === 'Escape') focusTerminal()
  }
  const toggleMode = () => {
    compose(paneId, { mode: mode === 'goal' ? 'ask' : 'goal' })
    focusComposer()
  }

  return (
    <div className="composer" data-purpose={purpose}>
      {pane.attachments.map((label, index) => (
        <div key={index} className="attachment">
          <Paperclip size={12} aria-hidden />
          <span className="clip" title={label}>
            {label}
          </span>
          <IconButton icon={X} label={`Remove ${label}`} onClick={() => send('chat.detach', { paneId, index })} />
        </div>
      ))}
      <div className="growing-field" data-text={text}>
        <textarea
          ref={field}
          rows={1}
          enterKeyHint="send"
          readOnly={purpose === 'password' || cloning.isPending}
          aria-label={PROMPTS[purpose].label}
          placeholder={PROMPTS[purpose].placeholder}
          value={text}
          onChange={(event) => compose(paneId, { text: event.target.value })}
          onKeyDown={onKeyDown}
        />
      </div>
      {purpose === 'goal' && <GoalOptions pane={pane} composition={composition} foreseen={foreseen} />}
      {cloning.isPending && <Pending>Cloning the project…</Pending>}
      <footer>
        <span>
          <button className="link" title="See what would be sent" onClick={() => showPanel('context')}>
            {describeSight(pane)}
          </button>
        </span>
        {activity.kind === 'idle' && (
          <button
            className={mode === 'goal' ? 'pill accent' : 'pill'}
            aria-pressed={mode === 'goal'}
            onClick={toggleMode}
          >
            As a goal
          </button>
        )}
        <LevelSelect paneId={paneId} level={pane.level} />
        <IconButton icon={ArrowUp} label="Send" disabled={!canSend} onClick={submit} />
      </footer>
    </div>
  )
}

function purposeOf(activity: Activity): keyof typeof PROMPTS | undefined {
  if (activity.kind === 'asking') return 'reply'
  if (activity.kind === 'password') return 'password'
  return isGoal(activity) ? 'steer' : undefined
}

function describeSight({ state, commandCount, isPrivate }: PaneInfo): string {
  if (isPrivate) return 'Private pane: nothing is sent'
  if (state.kind === 'unintegrated') return 'Plain terminal: sees the screen only'
  return commandCount === 0 ? 'No commands yet' : `Sees ${commandCount === 1 ? '1 command' : 'recent commands'}`
}
