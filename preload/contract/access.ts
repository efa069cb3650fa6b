import type { Access } from './remote'
import type { RequestName } from './requests'

/** All that a view-only device may ask. A new request is closed to it until it is listed here. */
const VIEWING: readonly RequestName[] = [
  'terminal.attach',
  'terminal.acknowledge',
  'command.read',
  'command.readOutput',
  'conversation.readBranch',
  'conversation.export',
  'changes.project',
  'changes.list',
  'changes.read',
  'changes.readPatch',
  'job.read',
]

/** A view sends these unasked, as it is used. From a view-only device they are dropped without a word. */
export const INCIDENTAL: readonly RequestName[] = [
  'view.setPanel',
  'tab.select',
  'pane.focus',
  'terminal.resize',
  'terminal.setCell',
  'terminal.reply',
]

export function mayRequest(access: Access, name: RequestName): boolean {
  if (access === 'view') return VIEWING.includes(name)
  return access === 'owner' || !name.startsWith('remote.')
}
