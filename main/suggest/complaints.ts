import { COMMAND_NOT_FOUND } from '../../preload/contract/pane'
import { programName } from '../shell/dialect'
import { simpleCommands, type Word } from './simple-commands'

export interface Outcome {
  text: string
  output: string
  exitCode: number
}

/** A word of the line that the shell or the program said it does not know. */
export interface Complaint {
  about: 'program' | 'argument'
  word: Word
}

// A complaint comes with a page of usage at most, and the limit bounds the time that the patterns take.
export const MAX_COMPLAINT_CHARS = 8000

const NOT_FOUND = [
  /^(?:\S*sh: (?:(?:line )?\d+: )?|sudo: )?(\S+): (?:command not found|not found|No such file or directory)$/gm,
  /^zsh:(?:\d+:)? (?:command not found|no such file or directory): (\S+)$/gm,
  /^fish: Unknown command:? '?([^\s']+)/gm,
  /^Command '(\S+)' not found/gm,
]

const NO_FOLDER = [
  /^(?:\S*sh: (?:line \d+: )?)?(?:cd|pushd): (.+): (?:No such file or directory|Not a directory)$/,
  /^(?:zsh:)?(?:cd|pushd):(?:\d+:)? (?:no such file or directory|not a directory): (.+)/,
  /^cd: (?:The directory )?'(.+)' (?:does not exist|is not a directory)/,
]

/** These say who speaks, so they hold under an alias too. */
const SIGNED = [
  ...NO_FOLDER,
  /^git: '(\S+)' is not a git command/,
  /^g?make: \*\*\* No rule to make target [`'](\S+)'\. /,
  /^npm (?:error|ERR!) Missing script: "?([^\s"]+)/,
  /^go (\S+): unknown command/,
  /^docker: unknown command: docker (?:\S+ )*(\S+)/,
  /^docker: '(\S+)' is not a docker command/,
]

const NAME = String.raw`[\x60'"‘]?([^\s\x60'"‘’,]+)`
const UNSIGNED = [
  String.raw`(?:invalid|illegal|unknown) option -- ${NAME}`,
  String.raw`(?:unknown|unrecognized|invalid|no such|bad) (?:shorthand )?(?:(?:sub)?command|option|switch|flag|arguments?|operation|choice):? ${NAME}`,
  String.raw`unexpected (?:argument|token) ${NAME}`,
  String.raw`flag provided but not defined: ${NAME}`,
  String.raw`Command line option ${NAME} .*is not (?:understood|known)`,
  String.raw`did you mean \x60-(-[\w-]+)\x60 \(with two dashes`,
  String.raw`pathspec '(\S+)' did not match`,
  String.raw`invalid reference: (\S+)`,
].map((source) => new RegExp(source, 'i'))

/** Test runs and scripts print such messages too, so one counts only if it names a word that was typed. */
export function complaintOf({ text, output, exitCode }: Outcome): Complaint | undefined {
  if (exitCode === 0) return undefined
  const commands = simpleCommands(text).map(({ words }) => words)
  if (exitCode === COMMAND_NOT_FOUND || output.startsWith('sudo: ')) {
    const tail = output.slice(-MAX_COMPLAINT_CHARS)
    const names = NOT_FOUND.flatMap((pattern) => [...tail.matchAll(pattern)].map(([, name = '']) => name))
    const word = commands.flatMap((words) => words.slice(0, 1)).find((each) => names.some((name) => spells(each, name)))
    if (word) return { about: 'program', word }
  }
  for (const line of verdictLines(output)) {
    for (const [program, ...args] of commands) {
      const word = program && refusedArgument(line, programName(program.text), args)
      if (word) return { about: 'argument', word }
    }
  }
  return undefined
}

/** A program that refuses its arguments says so before anything else, or after its usage. */
function verdictLines(output: string): string[] {
  const lines = output
    .slice(0, MAX_COMPLAINT_CHARS)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !/^(?:npm )?warn/i.test(line))
  return /^usage:/i.test(lines[0] ?? '') ? lines.slice(-1) : lines.slice(0, 1)
}

function refusedArgument(line: string, program: string, args: Word[]): Word | undefined {
  // Go does not say which word it means.
  if (program === 'go' && line === `go ${args[0]?.text ?? ''}: unknown command` && args[0]?.text === 'mod')
    return args[1]
  const speaker = /^(\S+): /.exec(line)?.[1] ?? 'error'
  const isOwn =
    /^(?:error|fatal|E)$/i.test(speaker) ||
    [program, ...args.map(({ text }) => text)].map(programName).includes(programName(speaker))
  for (const pattern of isOwn ? [...SIGNED, ...UNSIGNED] : SIGNED) {
    const name = pattern.exec(line)?.[1]
    if (name === undefined) continue
    const word = args.find((arg) => spells(arg, name)) ?? args.find(({ text }) => holdsFlag(text, name))
    if (word) return word
  }
  return undefined
}

/** A message has the word as the shell passed it on, without quotes and with `~` expanded. */
function spells({ text }: Word, name: string): boolean {
  const passed = text.replace(/\\(.)|['"]/g, '$1')
  return passed === name || (passed.startsWith('~/') && name.endsWith(passed.slice(1)))
}

/** Messages drop a flag's dashes or its value, and name one letter out of several. */
function holdsFlag(word: string, name: string): boolean {
  if (!word.startsWith('-')) return false
  const bare = (flag: string) => flag.replace(/^-+|=.*/g, '')
  return bare(word) === bare(name) || (bare(name).length === 1 && /^-\w/.test(word) && word.includes(bare(name)))
}
