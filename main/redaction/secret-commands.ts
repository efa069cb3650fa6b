import { endOfMatch, matchesOf } from './secret-span'
import type { Span } from './secret-span'
import { isReference, isDummy } from './secret-values'

const WORD = String.raw`'[^'\r\n]{1,256}(?=')|"[^"\r\n]{1,256}(?=")|[^\s'"\x60;|&<>()\\-][^\s'"\x60;|&<>()\\]{0,255}`
/** The arguments of a program, which a backslash may carry over several lines. */
const ARGUMENTS = String.raw`(?:\\\r?\n|"[^"\r\n]{0,400}"|'[^'\r\n]{0,400}'|[^\r\n|;&]){0,4000}`

/** Options that mean a password to these programs only: to others `-p` is a port and `-u` a user id. */
const OPTIONS: { programs: string; option: string; afterUser?: true }[] = [
  { programs: 'curl', option: String.raw`(?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])`, afterUser: true },
  { programs: 'https?|xh', option: '(?:-a|--auth)[ =]', afterUser: true },
  { programs: 'mysql[a-z]{0,8}|mariadb(?:-[a-z]{1,8})?|7za?', option: '-p(?!rint|rune|erm)' },
  { programs: '(?:docker|podman|az|oc|helm registry) login|mongo(?:sh|dump|restore|export|import)?', option: '-p ' },
  { programs: 'redis-cli', option: '-a ' },
  { programs: 'ldap(?:search|add|modify|delete|whoami)', option: '-w ' },
  { programs: 'zip|unzip|sqlcmd|mosquitto_[ps]ub', option: '-P ' },
]

const RULES = OPTIONS.map(({ programs, option, afterUser }) => ({
  program: new RegExp(`^(?:${programs})$`),
  argument: new RegExp(String.raw`(?<=\s)${option}(${WORD})`, 'g'),
  afterUser,
}))
const COMMAND = new RegExp(String.raw`\b(${OPTIONS.map(({ programs }) => programs).join('|')}) ${ARGUMENTS}`, 'g')

/** Phrases that a password follows. */
const PHRASES = new RegExp(
  `(?:${[
    String.raw`\bsshpass(?: -[ve])? -p ?`,
    String.raw` -pass(?:in|out|word)? pass:`,
    String.raw` -(?:store|key)pass `,
    String.raw`\b(?:IDENTIFIED (?:WITH \w{1,30} )?BY|identified by|PASSWORD|with password) (?=')`,
    String.raw`^(?:requirepass|masterauth) `,
    // .netrc, on one line or on several
    String.raw`\b(?:machine|default)\s{1,20}(?:\S{1,200}\s{1,20})?login[ \t]{1,8}\S{1,200}\s{1,20}password[ \t]{1,8}`,
    String.raw`\bmachine \S{1,100}\.\S{1,100}\s{1,20}password[ \t]{1,8}`,
    String.raw`^[ \t]{0,8}password[ \t]{1,8}(?=[^\s=:]{0,99}\d\S{0,99}$)`,
    // An AWS secret key after its id, as in the console's CSV file
    String.raw`\bA[KS]IA[A-Z0-9]{16}[,: \t](?=[A-Za-z0-9+/]{40}(?![\w+/]))`,
    // .pgpass
    String.raw`^[\w.*-]{1,100}:(?:5432|6432|\*):[\w*-]{1,63}:[\w*-]{1,63}:(?=\S{1,256}$)`,
  ].join('|')})(${WORD})`,
  'gm',
)

const PIPED = new RegExp(
  String.raw`\b(?:echo(?: -n)?|printf) (${WORD})(?=['"]? ?\| ?(?:sudo -k?S|(?:sudo )?chpasswd|[^\r\n|]{0,120} --(?:password-stdin|with-token)))`,
  'g',
)

/** Passwords that only their place in a command, or in a file of words, gives away. */
export function findInCommands(text: string): Span[] {
  const spans = [...matchesOf(PHRASES, text), ...matchesOf(PIPED, text)].flatMap((match) => passwordOf(match, 0))
  for (const { 0: command, 1: name = '', index } of matchesOf(COMMAND, text)) {
    if (!command.includes('-')) continue
    const rule = RULES.find(({ program }) => program.test(name))
    if (!rule) continue
    for (const match of matchesOf(rule.argument, command)) spans.push(...passwordOf(match, index, rule.afterUser))
  }
  return spans
}

function passwordOf(match: RegExpExecArray, offset: number, afterUser = false): Span[] {
  const word = (match[1] ?? '').replace(/^['"]/, '')
  if (afterUser && !word.includes(':')) return []
  const password = afterUser ? word.slice(word.indexOf(':') + 1) : word
  if (password === '' || isReference(password) || isDummy(password)) return []
  const { start, end } = endOfMatch(match, password)
  return [{ start: offset + start, end: offset + end }]
}
