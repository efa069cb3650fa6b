/** A word as the shell sees it, so with its quotes and any spaces inside them. */
export interface Word {
  text: string
  /** Where it begins in the line. */
  start: number
  /** The operator, such as `>`, whose target it is. */
  redirection?: string
}

export interface SimpleCommand {
  /** The program comes first: sudo, env and assignments before it are left out. */
  words: Word[]
  /** Whether it reads from the command before it, rather than waiting for that to end. */
  isPiped: boolean
}

const REDIRECTION = String.raw`[\d&]?[<>]+(?:&[\d-]|\|)?`
const SEPARATOR = String.raw`\|[|&]?|&&?|[;\n]`
// Closing quotes are optional, because the line may be half typed.
const WORD = String.raw`(?:[^\s'"\\|;&<>]+|\\[^]?|'[^']*'?|"(?:[^"\\]+|\\[^]?)*"?)+`
const TOKEN = new RegExp(`(${REDIRECTION})|(${SEPARATOR})|${WORD}`, 'g')

const WRAPPERS = new Set(['sudo', 'doas', 'env', 'time', 'nohup', 'exec'])
const ASSIGNMENT = /^[A-Za-z_]\w*=/
const WRAPPER_FLAG_WITH_VALUE = /^(?:-[ugCD]|--(?:user|group|unset|chdir))$/

/** Good enough to suggest by, and never to decide what is safe: it does not look into substitutions or groups. */
export function simpleCommands(line: string): SimpleCommand[] {
  let command: SimpleCommand = { words: [], isPiped: false }
  const commands = [command]
  let redirection: string | undefined
  let skipped = ''
  TOKEN.lastIndex = 0
  for (let match; (match = TOKEN.exec(line));) {
    const text = match[0]
    if (match[1]) {
      redirection = /&[\d-]$/.test(text) ? undefined : text
      continue
    }
    if (match[2]) {
      command = { words: [], isPiped: text === '|' || text === '|&' }
      commands.push(command)
      skipped = ''
    } else if (command.words.length === 0 && leadsUpToProgram(text, skipped)) skipped = text
    else command.words.push({ text, start: match.index, redirection })
    redirection = undefined
  }
  return commands
}

function leadsUpToProgram(word: string, previous: string): boolean {
  if (WRAPPERS.has(word) || ASSIGNMENT.test(word)) return true
  return previous !== '' && (word.startsWith('-') || WRAPPER_FLAG_WITH_VALUE.test(previous))
}
