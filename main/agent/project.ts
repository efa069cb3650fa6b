import fs from 'node:fs'
import path from 'node:path'
import { isInside } from '../base/paths'
import { headAndTail } from '../base/text'
import { judgeFile } from '../policy/judge-file'
import type { Situation } from '../policy/situation'
import { readTextFile } from './text-file'

/** The kernel's own limit, past which it calls the path a loop and opens nothing. */
const MAX_LINKS = 40
const MAX_INSTRUCTION_CHARS = 12_000

/** Resolves the symbolic links in as much of an absolute path as exists, and a dangling one to where it points. */
export function realPath(file: string): string {
  // Part by part, because `link/..` is the parent of the link's target, which normalising first would lose.
  const parts = file.split('/')
  let resolved = '/'
  for (let links = 0, part; (part = parts.shift()) !== undefined;) {
    const next = path.join(resolved, part)
    const target = links < MAX_LINKS ? linkTarget(next) : undefined
    if (target === undefined) resolved = next
    else {
      links++
      parts.unshift(...target.split('/'))
      if (path.isAbsolute(target)) resolved = '/'
    }
  }
  return resolved
}

function linkTarget(file: string): string | undefined {
  try {
    return fs.readlinkSync(file)
  } catch {
    return undefined
  }
}

/** The git root, or else the folder itself. The home folder, and any folder that holds it, is never a project. */
export function findProject(folder: string, home: string): string | undefined {
  for (let candidate = folder; !isInside(home, candidate); candidate = path.dirname(candidate)) {
    if (fs.existsSync(path.join(candidate, '.git'))) return candidate
  }
  return isInside(home, folder) ? undefined : folder
}

/** The AGENTS.md files from the project's root down to the current folder, for the system prompt. */
export function readInstructions(situation: Situation): { paths: string[]; text: string } {
  const { project, cwd } = situation
  const steps = project === undefined ? [] : ['', ...path.relative(project, cwd).split(path.sep).filter(Boolean)]
  const found = steps.flatMap((_, index) => {
    const name = path.join(...steps.slice(0, index + 1), 'AGENTS.md')
    const file = realPath(path.join(project ?? '', name))
    // A repository can make its AGENTS.md a link to one of the user's keys.
    if (judgeFile('read', file, { ...situation, level: 'first' }).kind !== 'allow') return []
    try {
      const content = readTextFile(file)?.text
      return content ? [{ name, content }] : []
    } catch {
      return []
    }
  })
  const text = found.map(({ name, content }) => `The project's instructions, from ${name}:\n\n${content}`).join('\n\n')
  return { paths: found.map(({ name }) => name), text: headAndTail(text, MAX_INSTRUCTION_CHARS) }
}
