import { endOfMatch, matchesOf } from './secret-span'
import type { Span } from './secret-span'
import { isRandom, isReference, isDummy } from './secret-values'

// People do not escape their passwords, so one runs to the last @ before the path, and may hold the slashes of base64.
const USER_INFO = /:\/\/([^\s:/@"'`<>[\]]{0,256})(?::([^\s/"`<>]{1,512}|(?!\d*\/)[\w+/=]{1,100}))?(?=@[\w[${%/-])/g
// The address comes first and the rest is read backwards, since any word with a colon could begin a DSN.
const DSN = /@(?=(?:tcp[46]?|unix|cloudsql)\(|\/\w+(?:[\s"'`?]|$))(?<=((?:[^\s"'`(]|(?<!@\w{3,8})\(){1,256})@)/g
const WEBHOOK =
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot(?=\d+:))([\w/:-]{24,})/g
/** Names that are secret only in a query. The others are fields like any other. */
const QUERY = /(?:[?&]|, ?(?=signature))(?:sig|(?:x-amz-|x-goog-)?signature|code|jwt|session_?id)=([\w%+/=.~-]{16,})/gi

const AUTHORIZATION =
  /authorization(?:\\?["'])?\]?[ \t]{0,8}[:=,][ \t]{0,8}(?:\\?["'`])?(?:(bearer|basic|token|bot|negotiate|ntlm|api-?key|key|oauth|ssws) {1,8})?([\w+/=.~:|-]+)/gi
const BEARER = /\bBearer ([\w+/=.~-]{16,})/g
const COOKIES = /(?:\b(set-)?cookie["']?: {0,8}["']?|\s(?:--cookie|-b) ["']?)([\w.-]{1,80}=[^\r\n'`]*)/gi
const COOKIE = /(?:^|; ?)([\w.-]{1,80})="?([^\s;"\\]+)/g
// Shorter ones are preferences, such as theme=dark, unless their name says otherwise.
const MIN_COOKIE_CHARS = 8

export function findInUrls(text: string): Span[] {
  const spans: Span[] = []
  for (const match of matchesOf(USER_INFO, text)) {
    const [, user = '', password] = match
    const start = match.index + '://'.length
    if (user.length >= 20 && isRandom(user)) spans.push({ start, end: start + user.length })
    if (password && !isReference(password) && !isDummy(password) && password !== 'x-oauth-basic') {
      spans.push(endOfMatch(match, password))
    }
  }
  for (const match of [...matchesOf(WEBHOOK, text), ...matchesOf(QUERY, text)]) {
    const [, value = ''] = match
    if (/\d/.test(value)) spans.push(endOfMatch(match, value))
  }
  return spans
}

/** Go's `user:password@tcp(host)/database` and `user:password@/database`, which have no scheme. */
export function findInDsns(text: string): Span[] {
  return matchesOf(DSN, text).flatMap(({ 1: before = '', index }) => {
    // The colons of grep's columns and of a default in ${USER:-root} come before the one that counts.
    const password = /:(?!\/\/)(.*)/.exec(before.replace(/^[^:]*:\d+:(?=[^:]*:)|^\$\{[^}]*\}/, ''))?.[1]
    if (!password || isReference(password) || isDummy(password)) return []
    return [{ start: index - password.length, end: index }]
  })
}

export function findInHeaders(text: string): Span[] {
  const spans: Span[] = []
  for (const match of matchesOf(AUTHORIZATION, text)) {
    const [, scheme, value = ''] = match
    const isWord = /^(?:[A-Z]?[a-z]+|[A-Z_]+)[.:]?$/.test(value) && value.length < 16
    // A list of parameters, whose secret ones are found as fields.
    if (/^(?:[a-z_]+=(?:$|[^=])|AWS4-)/.test(value)) continue
    if (scheme ? !isWord && !isDummy(value) : isRandom(value)) spans.push(endOfMatch(match, value))
  }
  for (const match of matchesOf(BEARER, text)) {
    const [, value = ''] = match
    if (isRandom(value)) spans.push(endOfMatch(match, value))
  }
  for (const match of matchesOf(COOKIES, text)) {
    const [, isResponse, list = ''] = match
    const offset = endOfMatch(match, list).start
    // What follows the first pair of a Set-Cookie is its attributes.
    for (const pair of matchesOf(COOKIE, list).slice(0, isResponse ? 1 : undefined)) {
      const [, name = '', value = ''] = pair
      if (isReference(value) || (value.length < MIN_COOKIE_CHARS && !/sess|sid|auth|token/i.test(name))) continue
      const { start, end } = endOfMatch(pair, value)
      spans.push({ start: offset + start, end: offset + end })
    }
  }
  return spans
}
