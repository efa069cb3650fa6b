import { posix } from 'node:path'
import { isInside } from '../base/paths'
import { revealInvisible, tildeFolder } from '../base/text'
import { mayHoldSecrets } from './secrets'
import type { FileVerdict, Situation } from './situation'

/** May a file tool touch this path unasked? The caller has resolved its symbolic links. */
export function judgeFile(access: 'read' | 'write', realPath: string, situation: Situation): FileVerdict {
  const { level, project, home } = situation
  if (level === 'auto') return { kind: 'allow' }
  const ask = (reason: string, isOrdinary = false): FileVerdict => ({
    kind: 'ask',
    reason: revealInvisible(reason),
    isOrdinary,
  })

  const path = posix.normalize(realPath)
  if (project === undefined) return ask(`${tildeFolder(path, home)} is not in a project.`)
  if (!isInside(path, project)) return ask(`${tildeFolder(path, home)} is outside the project.`)
  const name = posix.relative(project, path) || '.'
  if (access === 'write' && /(?:^|\/)\.git(?:\/|$)/i.test(name)) return ask(`${name} is one of git's own files.`)
  if (mayHoldSecrets(name)) return ask(`${name} may hold secrets.`)
  // At Ask always no file is ordinary, so that one answer cannot cover later edits.
  if (level === 'always') return ask('This pane is set to ask always.')
  return access === 'write' ? ask(`It writes to ${name}.`, true) : { kind: 'allow' }
}
