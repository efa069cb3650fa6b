import { isInside } from '../base/paths'
import type { Dialect } from '../shell/dialect'
import { quote } from '../shell/quoting'
import { objectDespiteRules } from './allow-rules'
import type { Part } from './literal-grammar'
import { objectToPaths, resolve, type Place } from './paths'
import { checkReadOnly } from './read-only'
import type { CommandVerdict, Situation } from './situation'

type ListVerdict = Extract<CommandVerdict, { kind: 'allow' }> | { kind: 'ask'; reason: string; part?: Part }

/** Each `cd` that may fail adds a folder in which every later path must be checked. */
const MAX_FOLDERS = 8

/** Allows a list if every part is read-only or covered by a rule, in every folder where that part could run. */
export function judgeLiteralList(parts: Part[], situation: Situation): ListVerdict {
  const { project, cwd, dialect, rules } = situation
  if (project === undefined) return { kind: 'ask', reason: 'This folder is not in a project.' }
  if (!isInside(cwd, project)) return { kind: 'ask', reason: 'This folder is outside the project.' }

  let because: 'read-only' | 'rule' = 'read-only'
  let run = ''
  // Where the shell may be if the list so far has succeeded, and if it has failed.
  let succeeded = [cwd]
  let failed: string[] = []
  let folders = [cwd]
  for (const [index, part] of parts.entries()) {
    const before = parts[index - 1]?.operator ?? ';'
    if (before !== '|') {
      folders = union(before === '||' ? [] : succeeded, before === '&&' ? [] : failed)
      succeeded = before === '||' ? succeeded : []
      failed = union(before === '&&' ? failed : [], folders)
    }
    if (folders.length > MAX_FOLDERS) return { kind: 'ask', reason: 'It changes folder too often to follow.' }
    const place = { project, folders, situation }

    if (part.words[0] === 'cd') {
      // Whether a cd in a pipeline moves the shell depends on the shell.
      const move = before === '|' || part.operator === '|' ? UNCLEAR_MOVE : checkCd(part.words.slice(1), place)
      if ('reason' in move) return { kind: 'ask', reason: move.reason }
      succeeded = union(succeeded, [move.folder])
      run += spell('builtin', ['cd', move.folder], part, dialect)
    } else {
      succeeded = union(succeeded, folders)
      const finding = checkReadOnly(part.words, place)
      if (finding.kind === 'objection') {
        const reason = objectDespiteRules(part.words, finding, rules.allow, place)
        if (reason) return { kind: 'ask', reason, part }
        because = 'rule'
      }
      run += finding.kind === 'read-only' ? spell('command', finding.words, part, dialect) : part.source
    }
    if (index < parts.length - 1) run += part.operator === ';' ? '; ' : ` ${part.operator} `
  }
  return { kind: 'allow', because, run }
}

const UNCLEAR_MOVE = { reason: 'It is not clear which folder cd would go to.' }

const union = (a: string[], b: string[]) => [...new Set([...a, ...b])]

/** The folder is absolute and real, so that neither CDPATH nor the shell's own idea of `..` can lead elsewhere. */
function checkCd(args: string[], place: Place): { folder: string } | { reason: string } {
  const [path] = args
  if (!path || args.length > 1 || /^[-+]/.test(path)) return UNCLEAR_MOVE
  const reason = objectToPaths([path], 'contents', place)
  if (reason) return { reason }
  const [folder, other] = new Set(place.folders.map((from) => resolve(path, from, place.situation)))
  return folder === undefined || other !== undefined ? UNCLEAR_MOVE : { folder }
}

function spell(prefix: 'command' | 'builtin', words: string[], { redirects }: Part, dialect: Dialect): string {
  // In zsh, a global alias can replace any argument that is not quoted.
  const isPlain = (word: string, index: number) => index === 0 || (dialect !== 'zsh' && /^[\w./:,+@=-]+$/.test(word))
  return [
    prefix,
    ...words.map((word, index) => (isPlain(word, index) ? word : quote(word, dialect))),
    ...redirects,
  ].join(' ')
}
