import { request } from '../state/connection'
import { closeDialog, focusComposer, giveBack, showFailure, showPanel, type Composition } from '../state/view-store'
import { useWorkspace } from '../state/workspace-store'
import { askToNotify } from '../ui/notification'

type Prompt = Pick<Composition, 'mode' | 'text'>

/** The user's own words at that message, to be sent the way that they were then. */
export function firstPrompt(paneId: string, messageId: string | undefined): Prompt {
  const messages = useWorkspace.getState().conversations[paneId]?.messages ?? []
  const place = messages.findIndex(({ id, role }) => (messageId ? id === messageId : role === 'user'))
  const message = messages[place]
  const intent = messages.slice(0, place + 1).findLast((each) => each.role === 'user')?.intent
  return {
    mode: intent === 'question' || intent === 'command' ? 'ask' : 'goal',
    text: message?.role === 'user' ? message.text : '',
  }
}

/** If the rewind fails, the dialog still has the prompt. If sending fails, the composer gets it. */
export async function rewindAndSend(paneId: string, messageId: string | undefined, prompt: Prompt): Promise<void> {
  const { mode, text } = prompt
  await request('conversation.rewind', { paneId, messageId })
  closeDialog()
  if (!text.trim()) return focusComposer()
  showPanel('chat')
  if (mode === 'goal') askToNotify()
  await request(mode === 'goal' ? 'goal.start' : 'chat.ask', { paneId, text }).catch((error: unknown) => {
    giveBack(paneId, prompt)
    focusComposer()
    showFailure(error)
  })
}
