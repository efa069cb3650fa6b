import { createHash, generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { hasSecret, placeholdersIn, redact, restore } from '../../main/redaction/redaction'

/** Random-looking letters and digits. Tokens are put together here so that no scanner finds one in the source. */
function noise(length: number, seed = ''): string {
  const bytes = createHash('shake256', { outputLength: 2 * length + 9 }).update(seed)
  return bytes.digest('base64').replace(/\W/g, '').slice(0, length)
}

const HEX = createHash('sha256').digest('hex')
const UUID = '123e4567-e89b-42d3-a456-426614174000'
const RANDOM = noise(40)
const SHORT = noise(20)
const masked = (text: string, known?: string[]) => redact(text, known).replace(/\[secret:[0-9a-f]{6}\]/g, '█')

const TOKENS = [
  ...['sk-', 'sk-proj-', 'sk-ant-api03-', 'gsk_', 'hf_', 'ghp_', 'gho_', 'github_pat_', 'glpat-', 'xoxb-12-34-'],
  ...['AIza', 'ya29.', 'sk_live_', 'whsec_', 'npm_', 'pypi-Ag', 'dckr_pat_', 'hvs.', 'shpat_', 'lin_api_'],
]
  .map((prefix) => prefix + RANDOM)
  .concat('AKIA' + noise(16).toUpperCase(), ['eyJ' + noise(17), 'eyJ' + noise(30), RANDOM].join('.'))

/** Each secret stands between « and ». */
const SECRETS = [
  'DB_PASSWORD=«hunter2»',
  'POSTGRES_PASSWORD=«postgres» PORT=5432',
  'export PGPASSWORD="«correct horse»"; psql',
  "SMTP_PASS='«p@$$w0rd!»'",
  'DB_PASS=«a;b,c#d»',
  'DB_PASSWORD=«my.pass.word»',
  'DB_PASSWORD=«Xy7(k2!pq»',
  'DB_PASSWORD=«$uper$ecret9»',
  'JWT_SECRET=«mysecretpassword»',
  'MY_TOKEN=«abcdefgh» && make',
  `API_KEY=«${UUID}»`,
  `SECRET_KEY_BASE=«${HEX}»`,
  `APP_KEY=«base64:${RANDOM}=»`,
  `STRIPE_KEY_PROD=«${RANDOM}»`,
  `aws_secret_access_key = «/${noise(19)}+${noise(19)}»`,
  `aws configure set aws_secret_access_key «${RANDOM}»`,
  'set -gx DB_PASSWORD «swordfish»',
  'ENV API_TOKEN «abc123def»',
  '$env:DB_PASSWORD = "«hunter2»"',
  'password = «swordfish»',
  'password=«swordfish»',
  'config.ini:12:password = «hunter2»',
  'spring.datasource.password=«Swordfish»',
  '  password: «swordfish» # staging',
  '  password: "«correct horse battery»"',
  '  password: |\n    «hunter2»\n  user: me',
  '      POSTGRES_PASSWORD: «example»',
  '      - MYSQL_ROOT_PASSWORD=«root»',
  '- name: DB_PASSWORD\n  value: «hunter2»',
  `token: «${UUID}»`,
  `    client-key-data: «${noise(200)}==»`,
  '{"user":"me","password":"«a\\"b c»","port":1}',
  '{\\"client_secret\\":\\"«hunter2»\\"}',
  '"A=1\\nDB_PASSWORD=«hunter2»\\nB=2"',
  `{ apiKey: '«${HEX}»' }`,
  "'password' => '«hunter2»',",
  'password: str = "«hunter2»"',
  "define('DB_PASSWORD', '«hunter2»');",
  '<password>«hunter2»</password>',
  '<add key="ApiKey" value="«hunter22»" />',
  `{"auths":{"ghcr.io":{"auth":"«${btoa('someone:hunter2')}»"}}}`,
  `{"auth": "«${btoa('me:pw123')}»"}`,
  `//registry.npmjs.org/:_authToken=«${UUID}»`,
  `//npm.example.com/:_password=«${btoa('hunter2')}»`,
  'machine example.com login me password «swordfish»',
  'machine example.com\n  login me\n  password «swordfish»',
  'db.example.com:5432:shop:me:«swordfish»',
  'Server=db;User Id=sa;Password=«swordfish»;Encrypt=true',
  `AccountName=shop;AccountKey=«${RANDOM}==»;EndpointSuffix=core.windows.net`,
  'host=db user=me password=«swordfish» dbname=shop',
  'postgres://me:«p@ss»@db.example.com:5432/shop',
  `«AKIA${noise(16).toUpperCase()}»,«${RANDOM}»`,
  'amqp://me:«ab/cd+e=»@host/queue',
  'redis://:«hunter2»@localhost',
  `https://«${HEX}»@example.com/repo.git`,
  `https://example.com/a?api_key=«abcdef»&page=2&sig=«${RANDOM}»#top`,
  `https://example.com/a?token=«${HEX}»&key=«${HEX}»`,
  'https://hooks.slack.com/' + `services/«T01/B02/${noise(24)}»`,
  'curl -H "Authorization: Bearer «abc123»" https://example.com',
  `> authorization: Basic «${btoa('me:pw')}»`,
  `curl -H 'X-Api-Key: «${UUID}»' -H 'Accept: */*'`,
  `curl -H 'PRIVATE-TOKEN: «abcdefgh»' example.com`,
  `Cookie: theme=dark; sid=«abc»; other=«${RANDOM}»`,
  `Set-Cookie: id=«${UUID}»; Domain=www.example.com`,
  'curl -s \\\n  -u me:«hunter2» https://example.com',
  'curl --user "me:«two words»" example.com',
  'deploy --password «swordfish» --verbose',
  'deploy --api-key=«swordfish»',
  'mysql -u root -p«swordfish» shop',
  "sshpass -p '«sword fish»' ssh -p 22 host",
  'docker login -u me -p «swordfish»',
  'redis-cli -a «swordfish» ping',
  'echo «swordfish» | sudo -S ls',
  'openssl rsa -passin pass:«swordfish»',
  "CREATE USER me IDENTIFIED BY '«swordfish»';",
  `[{"name":"DB_PASSWORD","value":"«${SHORT}»"},{"name":"HOST","value":"db.example.com"}]`,
  `{\n  "value": "«${SHORT}»",\n  "meta": { "name": "x" },\n  "name": "API_TOKEN"\n}`,
  '{\\"name\\":\\"DB_PASSWORD\\",\\"value\\":\\"«hunter2»\\"}',
  "{'Key': 'db-password', 'Value': '«a}b{c»'}",
  `{"ParameterKey":"DBPassword","ParameterValue":"«${SHORT}»"`,
  `ParameterKey=DBPassword,ParameterValue=«${SHORT}» ParameterKey=Size,ParameterValue=large`,
  `{"Name": "/prod/db", "Type": "SecureString", "Value": "«${SHORT}»", "Version": 1}`,
  `- ParameterKey: DbPassword\n  ParameterValue: «${SHORT}»`,
  '"Type": "SecureString",\n"Value": "«swordfish»"',
  `{"keyName": "key1", "permissions": "FULL", "value": "«${SHORT}»"}`,
  `root:«${SHORT}»@tcp(db:3306)/app`,
  'sql.Open("mysql", "me:«p@ss:w/rd»@unix(/tmp/mysql.sock)/app")',
  '.env:3:DSN=me:«hunter2»@/app',
  `GITHUB_PAT=«${SHORT}»`,
  `export STRIPE_SK="«${SHORT}»"`,
  `{ githubPat: '«${SHORT}»' }`,
  `token      «${SHORT}»\ntoken_duration    768h`,
  'Key         Value\n---         -----\npassword    «sword fish»\nusername    me',
  `| password | «${SHORT}» |`,
  '│ 1 │ DB_PASSWORD │ «hunter2» │ prod │',
  `| **API key** | \`«${SHORT}»\` |`,
  'password: «correct horse battery staple»',
  '  - db_password: «Tr0ub4dor horse staple!» # old\n    user: me',
  'passphrase: >-\n  «correct horse battery staple»\nuser: me',
]

const HARMLESS = [
  `[{"name":"DB_PASSWORD","valueFrom":{"key":"password"}},{"name":"BUILD","value":"${SHORT}"}]`,
  ...['{"name":"DB_PASSWORD","value":"$(PW)"}', '{"keyName":"Enter","value":"submit"}'],
  ...['"%s:%s@tcp(%s)/app"', 'root@tcp(db:3306)/app', 'user:password@tcp(db)/app', '${U:-root}:${PW}@tcp(db)/app'],
  ...['FILE_PAT=*.txt', 'LANG_SK=Slovak', `TASK=${SHORT}`, `COMPAT=${SHORT}`, `{ sk: 'USER#${SHORT}' }`],
  ...['| password | string | Needed to log in |', '| user | password | host |', '| token | The token |'],
  ...['\tPassword    string', '\tToken    oauth2.TokenSource', 'password    Change a password'],
  ...['  password: string | undefined', '    password: used to log in', 'password: must not be blank'],
  `commit ${HEX.slice(0, 40)}`,
  `${HEX}  a.tar\n${HEX}\n${HEX}`,
  `id: ${UUID}`,
  `{"key": "${UUID}", "cacheKey": "${HEX}"}`,
  `"integrity": "sha512-${noise(86)}=="`,
  `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5${noise(48)} me@host`,
  `PUBLIC_KEY=${RANDOM}`,
  ...['PWD=/home/x', 'OLDPWD=/srv', 'SSH_AUTH_SOCK=/tmp/ssh-a1/agent.2', 'KEY_FILE=/a/b', 'PRIVATE_KEY=~/.ssh/id'],
  ...['max_tokens: 4096', 'password: true', 'token: expired', 'Unexpected token: }', 'Password:', 'Password: \nok'],
  ...['PASSWORD=$PASS', 'TOKEN="${TOKEN}"', 'TOKEN=$(cat f)', 'TOKEN=`cat f`', 'token: ${{ secrets.TOKEN }}'],
  ...['API_KEY=', 'API_KEY=<your key>', 'API_KEY=your-key-here', 'password: ********', 'postgres://me:$PW@db/x'],
  ...['const token = getToken()', '  password: string', 'self.password = password', '  password: Uint8Array'],
  ...['connect(user=user, password=pw)', '    password=password,', 'apiKey: process.env.API_KEY,', 'secret = other()'],
  ...[
    'input("Password: ") + "x"',
    'if (password === "") return',
    'API_KEY = os.environ["API_KEY"]',
    "token: 'comment'",
  ],
  ...[
    'password: Optional[str] = None',
    'let password = answer',
    'ACCESS_TOKEN = "access_token"',
    '    password = line',
  ],
  ...['/etc/passwd: ASCII text', 'passwd: password updated successfully', '--- PASS: TestLogin2 (0.00s)'],
  ...['Enter password: please try again', '--password PASSWORD  the password', 'Use --password to give one.'],
  ...[
    'def f(self, password=None):',
    'set(secret: Uint8Array): void',
    'PASS: ld-elf/pr22393-1f',
    '"js-secret": "1.2.3"',
  ],
  ...['find / -name mysql -print', 'TOKEN=os.getenv("TOKEN")', 'private_key: ed25519.Ed25519PrivateKey,'],
  ...['return a ? client?.apiKey : captured;', '{ ownPass: !!ownPass }', 'http://localhost:3000/pkg@1'],
  ...[
    'mkdir -p a',
    'mysql -p shop',
    'docker run -u 1000:1000 -p 80:80 x',
    'ssh://git@example.com:22/a',
    'pip install sk-learn',
  ],
  ...[
    'http://localhost:3000/@me',
    'Authorization: Bearer $TOKEN',
    'Authorization: required',
    'echo "$PW" | sudo -S ls',
  ],
]

const plain = (marked: string) => marked.replace(/[«»]/g, '')

describe('redaction', () => {
  test.for(TOKENS)('hides token format %#', (token) => {
    expect(masked(`got ${token}, "a\\n${token}" \x1b[1m${token}`)).toBe('got █, "a\\n█" \x1b[1m█')
  })

  test.for(SECRETS)('hides only the value in %j', (marked) => {
    expect(masked(plain(marked))).toBe(marked.replace(/«.*?»/g, '█'))
    expect([hasSecret(plain(marked)), hasSecret(redact(plain(marked)))]).toEqual([true, false])
  })

  test.for(HARMLESS)('leaves %j alone', (text) => {
    expect([redact(text), hasSecret(text)]).toEqual([text, false])
  })

  test('hides known values anywhere, unless they are short', () => {
    expect(masked('ollama said xplain.wordsx', ['ollama', 'plain.words', ''])).toBe('ollama said x█x')
  })

  test('a known value that looks like part of a placeholder does not break one', () => {
    const once = redact('DB_PASSWORD=hunter2')
    expect(redact(once, ['[secret:'])).toBe(once)
  })

  test('one secret has one placeholder, and no two secrets share one', () => {
    expect(placeholdersIn(redact('PASSWORD=hunter2 ftp://me:hunter2@host'))).toHaveLength(1)
    const many = Array.from({ length: 20_000 }, (_, index) => `PASSWORD=hunter${index}`).join('\n')
    expect(placeholdersIn(redact(many))).toHaveLength(20_000)
  })

  // Quadratic time on any of these would outlast the test's timeout.
  test.for([
    '=',
    'a',
    ' ',
    '\n',
    '"',
    'password=',
    'key=',
    'token:"',
    '://',
    'a://a:',
    'eyJ-',
    'sk-',
    'curl -u ',
    'Cookie: a=',
    '{"value":"',
    'a:@tcp(',
    '| token ',
    'token  a\n',
    'password: a b ',
  ])('gets through a megabyte of %j', (unit) => {
    const text = unit.repeat(1_000_000 / unit.length)
    expect(restore(redact(text), text) === text).toBe(true)
  })
})

const PEM = generateKeyPairSync('rsa', { modulusLength: 2048 })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .toString()
  .trim()

describe('a private key', () => {
  const ROWS = [...Array.from({ length: 6 }, (_, index) => noise(64, `${index}`)), `${noise(10)}==`]
  const armour = (label: string, rows: string[]) => [`-----BEGIN ${label}-----`, ...rows, `-----END ${label}-----`]
  const LINES = armour('RSA PRIVATE KEY', ROWS)
  const HIDDEN = LINES.map((line) => (ROWS.includes(line) ? '█' : line))

  const LAYOUTS: Record<string, (lines: string[]) => string> = {
    plain: (lines) => lines.join('\n'),
    'with CRLF': (lines) => lines.join('\r\n'),
    'in JSON': (lines) => JSON.stringify({ data: lines.join('\n') }),
    'in YAML': (lines) => `private_key: |\n${lines.map((line) => `  ${line}\n`).join('')}`,
    'in source code': (lines) => lines.map((line) => `  "${line}\\n" +`).join('\n'),
    'from grep -n': (lines) => lines.map((line, index) => `keys/id.pem:${index + 1}:${line}`).join('\n'),
    'from cat -n': (lines) => lines.map((line, index) => `     ${index + 1}\t${line}`).join('\n'),
    'added in a diff': (lines) => lines.map((line) => `+${line}`).join('\n'),
    'removed in a diff': (lines) => lines.map((line) => `-${line}`).join('\n'),
  }

  describe.for(Object.entries(LAYOUTS))('%s', ([, layOut]) => {
    test.for([
      ['whole', 0, 9],
      ['without its END', 0, 3],
      ['without its BEGIN', 5, 9],
      ['without either', 2, 6],
    ] as const)('is hidden row by row %s', ([, from, to]) => {
      expect(masked(layOut(LINES.slice(from, to)))).toBe(layOut(HIDDEN.slice(from, to)))
    })
  })

  test('is hidden when its line ends became spaces', () => {
    expect(masked(PEM.replaceAll('\n', ' '))).toMatch(/^-----BEGIN [A-Z ]+----- █ -----END [A-Z ]+-----$/)
  })

  test('is hidden when it is encoded once more', () => {
    expect(masked(`tls.crt: ${btoa(PEM)}`)).toBe('tls.crt: █')
  })

  test('keeps its headers', () => {
    const lines = (row: string) => armour('PGP PRIVATE KEY BLOCK', ['Version: 2', '', row]).join('\n')
    expect(masked(lines(noise(12)))).toBe(lines('█'))
  })

  test('is not taken for a certificate, or for a mention of its marker', () => {
    const text = [...armour('CERTIFICATE', ROWS), LINES[0], 'begins', 'a key'].join('\n')
    expect(redact(text)).toBe(text)
  })
})

describe('restoring', () => {
  test('puts back the secrets of the source and no others', () => {
    const source = 'DB_PASSWORD=hunter2\nnote plain.words\n'
    const foreign = redact('API_KEY=swordfish')
    const edited = `A=1\n${redact(source, ['plain.words'])}${foreign}`
    expect(restore(edited, source, ['plain.words'])).toBe(`A=1\n${source}${foreign}`)
  })

  const fragment = fc.oneof(
    fc.constantFrom(...SECRETS.map(plain), ...HARMLESS, ...TOKENS, PEM),
    fc.constantFrom(
      '\n',
      '\n',
      ' ',
      '"',
      "'",
      '=',
      ':',
      '\\n',
      '$&',
      'password=',
      '[secret:abcdef]',
      '[secret:',
      '\ud800',
    ),
    fc.string({ maxLength: 6 }),
  )
  const texts = fc.array(fragment, { maxLength: 8 }).map((parts) => parts.join(''))

  test('undoes redaction, which is idempotent and keeps the lines', () => {
    const property = fc.property(texts, (text) => {
      const redacted = redact(text)
      expect(restore(redacted, text)).toBe(text)
      expect(restore(redacted, text.replaceAll('\n', '\r\n'))).toBe(text)
      expect(redact(redacted)).toBe(redacted)
      expect(redacted.split('\n')).toHaveLength(text.split('\n').length)
      expect(hasSecret(text)).toBe(redacted !== text)
    })
    fc.assert(property, { seed: 1, numRuns: 3000 })
  })
})
