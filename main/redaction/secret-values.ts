/**
 * How much a field's name promises. Any word can be a `password`; a `credential` such as an API key is seldom a
 * word; and a `hint`, such as a bare "token" or "key", means something else in most code.
 */
export type Strength = 'password' | 'credential' | 'hint'

const PASSWORD = /(?:passw(?:or)?d|passphrase|passcode|_(?:pass|pwd|pw))$/
const CREDENTIAL =
  /(?:secret|secret_key_base|(?:api|access|secret|private|priv|signing|encryption|master|license|account|app|auth|subscription|shared)_?key|key_data|(?:api|access|auth|refresh|bearer|session|bot|private|security|identity|registry)_?token)$/
const HINT = /(?:token|(?:^|_)(?:key|auth|pass|pwd|pw|credentials?|salt|psk|pat|sk|creds?|jwt|pepper))$/
const NOT_SECRET =
  /(?:^|_)(?:(?:public|pub|publishable|primary|foreign|sort|cache|partition|idempotency|host|gpg|row|object|s3|ssh)_?key|(?:page|next|continuation|cancel|cancellation|sync|pad|eos|bos|unk|mask)_token|(?:has|is|use|no|ask|show|require|allow|forgot|enable|num|max)_\w+|nopasswd|(?:all|any|first|second|last|next|render|one|two|multi|single|proxy|fastcgi|uwsgi|grpc|tests?)_pass|old_?pwd)$/

/** Words that stand where a secret would: states, types and the blanks of examples. */
const STAND_INS = new Set(
  `true false yes no on off none null nil undefined unset empty required optional expired invalid missing incorrect wrong
  denied failed ok set not enabled disabled hidden redacted masked filtered default auto always never prompt ask string str
  bytes bool boolean number int any unknown object text void value data input self this new await function async typeof
  lambda password passwd pass pwd pw passphrase secret token key apikey username user name files compat systemd sufficient
  include inherit read write omit`.split(/\s+/),
)

export function strengthOf(name: string): Strength | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase()
    .replace(/^_+(?=.{4})|_?(?:\d+|prod|production|dev|staging|test|live|old|new|b64|base64|value)$/g, '')
  if (NOT_SECRET.test(words)) return undefined
  if (PASSWORD.test(words)) return 'password'
  if (CREDENTIAL.test(words)) return 'credential'
  return HINT.test(words) ? 'hint' : undefined
}

const REFERENCES = [
  // $NAME, $name, $this->name, $camelCase and $1, but not $uper5ecret
  /^\\?\$(?:[A-Z_][A-Z\d_]*(?![a-z\d])|[a-z_]+\d?(?:$|[-.:/[])|[a-z]+[A-Z][a-z]|[\d@*]?$)/,
  // ${name}, $(command), {{ name }} and #{name}
  /\$[{(]|\{\{|#\{/,
  // {name}, %NAME%, %(name)s and %s
  /^\{[\w.[\]'"()!:]*\}|^%(?:\w+%|\(\w+\)s|[sdrvq]\b)/,
  // <name>, also escaped or cut at a space, and [name]
  /^<(?:[^>]*>|[A-Za-z_-]+$)|^&(?:lt|#x3C);|^\[[\w :-]*\]$/,
]

/** A variable, a template's slot or a substitution, which tells where a secret is and not what it is. */
export function isReference(value: string): boolean {
  return /[$%{<&[]/.test(value) && REFERENCES.some((pattern) => pattern.test(value))
}

export function isDummy(value: string): boolean {
  return (
    STAND_INS.has(value.toLowerCase().replace(/[.,:!]$/, '')) ||
    /^(?:[\W_]+|x{3,}|[01]|your[-_ ][a-z_ -]+)$|\.\.\.$|…$/i.test(value)
  )
}

export function isLocation(value: string): boolean {
  if (
    /^(?:\.{1,2}\/|~\/|[A-Za-z]:\\|[a-z]{2,10}:\/\/|arn:)|\.(?:pem|key|json|txt|p8|p12|crt|gpg|ya?ml|js|html)$/.test(
      value,
    )
  ) {
    return true
  }
  // One base64 value in 64 begins with a slash.
  return /^\/(?:[a-z][a-z\d._-]+|Users|Library|Volumes)(?:\/|$)/.test(value)
}

/** Made of words, as names in code are: `userToken`, `ACCESS_DENIED`, `keyword.operator`, `sha256`. */
export function isWordy(value: string): boolean {
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []
  const numbers = parts.filter((part) => /\d/.test(part))
  if (numbers.length > 2 || numbers.some(({ length }) => length > 4)) return false
  return parts.join('').length >= 3 * parts.length
}

/** Long and not made of words, as what a machine generates is. */
export function isRandom(value: string): boolean {
  return value.length >= 16 && /^[\w+/=.~:|%-]+$/.test(value) && /[A-Za-z]/.test(value) && !isWordy(value.slice(0, 200))
}

/** Like `isRandom`, but also takes the few generated values that happen to fall into word-sized pieces. */
export function isGenerated(value: string): boolean {
  if (isRandom(value)) return true
  return (
    /^[A-Za-z\d]{16,200}$/.test(value) &&
    /[a-z][A-Z]{2,}[a-z]|\d[a-z]/.test(value) &&
    /[^aeiouy\dA-Z]{4}|\d/.test(value)
  )
}

export function isHashOrUuid(value: string): boolean {
  return /^(?:[0-9a-f]{32,}$|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$|sha\d+[-:])/i.test(value)
}
