import { send } from '../state/connection'
import { IS_DESKTOP } from '../state/own-window'
import { showNotification } from '../ui/notification'
import { showPane } from './pane-actions'

/** It replaces the pane's last notification, and a click on it goes to the pane. */
export function notifyAbout(paneId: string, title: string, body?: string): void {
  showNotification(title, { body, tag: paneId }, () => {
    if (IS_DESKTOP) send('window.perform', { action: 'focus' })
    else window.focus()
    showPane(paneId)
  })
}
