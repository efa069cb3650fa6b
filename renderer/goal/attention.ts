import { isGoal, needsUser, type Activity } from '../../preload/contract/conversation'
import { paneIdsIn } from '../../preload/contract/layout'
import { runningIn, type PaneInfo } from '../../preload/contract/pane'
import { notifyAbout } from '../splits/notify-about'
import { isPhone } from '../state/screen'
import { activeTab, focusComposer, focusTerminal, showPanel } from '../state/view-store'
import { useWorkspace } from '../state/workspace-store'
import { askToNotify } from '../ui/notification'

/** The keyboard is not taken from someone who is in the middle of a word. */
const TYPING_MS = 1500

const WANTS: Partial<Record<Activity['kind'], string>> = {
  confirming: 'The goal is waiting for you to confirm the Auto level.',
  approving: 'The goal is waiting for your approval.',
  asking: 'The goal has a question.',
  password: 'A command wants a password.',
  paused: 'The goal is paused by an error from the provider.',
}

/** When a goal needs the user: in the pane that they are in, moves the keyboard; in any other, notifies them. */
export function followAttention(): void {
  let lastTypedAt = -Infinity
  const noteKey = ({ key }: KeyboardEvent) => (lastTypedAt = key === 'Enter' ? -Infinity : performance.now())
  window.addEventListener('keydown', noteKey, { capture: true })

  useWorkspace.subscribe(({ tabs, panes }, before) => {
    if (panes === before.panes) return
    const front = activeTab()
    for (const paneId of tabs.flatMap(({ layout }) => paneIdsIn(layout))) {
      const pane = panes[paneId]
      const earlier = before.panes[paneId]
      const isActive = paneId === front?.paneId
      // A goal that is started at the prompt is watched in the panel. On a phone, that would hide the terminal.
      const hasBegun = pane && earlier && isGoal(pane.activity) && !isGoal(earlier.activity)
      if (isActive && hasBegun && !isPhone()) showPanel('chat')
      // The Enter that started it still counts as the user's gesture.
      if (isActive && hasBegun) askToNotify()
      if (!pane || !needsUser(pane.activity) || keyOf(pane) === keyOf(earlier)) continue
      if (!isActive || !document.hasFocus()) notifyAbout(paneId, `${pane.title} needs you`, describeNeed(pane.activity))
      // On a phone, a card that appeared under a thumb could be approved unread. The bar marks it instead.
      if (isPhone()) continue
      // Leaving the Changes tab would take the field from under a comment that is being written.
      if (!isActive || document.activeElement?.closest('.comment')) continue
      showPanel('chat')
      if (performance.now() - lastTypedAt < TYPING_MS) continue
      if (pane.activity.kind === 'password') focusTerminal()
      // The question may be a request to work in the program that runs, and what is typed for that is no reply.
      else if (pane.activity.kind === 'asking' && !runningIn(pane.state)) focusComposer()
    }
  })
}

export function describeNeed({ kind }: Activity): string | undefined {
  return WANTS[kind]
}

function keyOf(pane?: PaneInfo): string {
  return pane && 'id' in pane.activity ? `${pane.activity.kind} ${pane.activity.id}` : ''
}
