// Commands here are only ever strings given to a pure function. None is run.
import { posix } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { judgeCommand } from '../../main/policy/judge-command'
import { judgeFile } from '../../main/policy/judge-file'

const HOME = '/home/ada'
const PROJECT = '/home/ada/code/app'
const LINKS = { [`${PROJECT}/out`]: '/etc/ssl', [`${PROJECT}/notes`]: `${PROJECT}/.env`, [`${PROJECT}/src/up`]: '/etc' }
const LEVELS = ['always', 'first', 'auto']

const realPath = (path) =>
  path.split('/').reduce((folder, name) => LINKS[posix.join(folder, name)] ?? posix.join(folder, name), '/')
const situation = ({ allow = [], deny = [], ...rest } = {}) => ({
  level: 'first',
  dialect: 'bash',
  cwd: PROJECT,
  project: PROJECT,
  home: HOME,
  rules: { allow, deny },
  realPath,
  ...rest,
})
const judge = (command, options) => judgeCommand(command, situation(options))
const lines = (text) => text.raw[0].trim().split(/\n\s*/)

describe('at Ask first', () => {
  test.each(lines`
    ls -la src
    ls -l .env
    cat README.md .env.example 2>/dev/null
    head -20 a.txt; tail -n +5 a.txt
    grep -rn 'a\.b' src --include='*.ts' | sort -t: -k2,2n | uniq -c
    grep -e -x /home/ada/code/app/a.txt 2>&1
    grep /etc/passwd a.txt
    rg -n -g '*.ts' "two words"
    find . -name '*.ts' -not -path './dist/*' | wc -l
    sed -n '10,20p;/^end$/q' a.txt
    sed 's/[a-z]*/x/g' a.txt
    jq -r .env.name package.json
    diff -u a.txt b.txt || echo different
    git status --short && git diff --stat HEAD~1
    git --no-pager log --oneline -5 -- src
    git show HEAD:src/a.ts
    git branch -a
    git tag --list 'v1.*'
    git stash list
    cd src && cat ../README.md
    which node && node --version
    echo 'rm -rf /'
  `)('%s only reads', (command) => {
    expect(judge(command)).toMatchObject({ kind: 'allow', because: 'read-only' })
  })

  test.each([
    ['echo hi > out.txt', 'It writes to out.txt.'],
    ['rm a', 'rm is not known to be read-only.'],
    ['cat /etc/passwd', '/etc/passwd is outside the project.'],
    ['cat ../app2/a', '../app2/a is outside the project.'],
    ['cat out/../passwd', 'out/../passwd is outside the project.'],
    ['cat .env', '.env may hold secrets.'],
    ['cat notes', 'notes may hold secrets.'],
    ['git show HEAD:.env', 'HEAD:.env may hold secrets.'],
    ['sort -ro f a', 'sort -ro is not known to be read-only.'],
    ['uniq in result', 'uniq may write to result.'],
    ['ls *.ts', 'It has a wildcard, which could match any file.'],
    ['echo "$TOKEN"', 'It uses a variable, whose value is not known.'],
    ['echo $(id)', 'It runs a command inside another.'],
    ['PAGER=x git log', 'It sets a variable.'],
    ['ls\u202e', 'It has invisible characters.'],
    ['ls &&', 'It is not a complete command.'],
  ])('%s asks: %s', (command, reason) => {
    expect(judge(command)).toEqual({ kind: 'ask', reason })
  })

  test.each(lines`
    sort --out=f a
    sort --compress-program=sh a
    uniq in -c
    tail -f log
    date 01010000
    ls -LR
    ls ~
    ls =ls
    ls & ls
    ls >/dev/null2
    ./ls
    constructor
    cat .git/config
    cat deploy/ID_RSA
    find . -delete
    find -L . -name x
    find . -name x -fprint f
    find . -newer /etc/passwd
    grep -R x .
    grep -f .env a
    grep -e x /etc/passwd
    rg --pre sh x
    rg --files /etc
    sed -i s/a/b/ f
    sed -n '1w f' a
    sed 's/a/b/e' a
    sed 's/[/]/g;s/w x/y/' a
    sed -e p /etc/passwd
    jq -n env
    git -c core.pager=x log
    git diff --ext-diff
    git diff /etc/passwd a
    git log --format --output=f
    git branch new
    git tag v1
    git stash
    git remote -v
    cd
    cd .. && ls
    cd src; cat ../README.md
    cd src || cat ../README.md
    ls || cd src && cat ../README.md
    cd src && ls || cat ../README.md
    cd src && cat up/passwd
    ls | cd src
  `)('%s asks', (command) => {
    expect(judge(command).kind).toBe('ask')
  })

  test('what runs bypasses aliases and functions, and a part allowed by a rule stays as written', () => {
    expect(judge('cd src && npm  test "a b" 2>&1 | tail -5', { allow: ['npm test'] })).toEqual({
      kind: 'allow',
      because: 'rule',
      run: `builtin cd ${PROJECT}/src && npm  test "a b" 2>&1 | command tail -5`,
    })
  })

  test.each([{ project: undefined, cwd: HOME }, { cwd: '/tmp' }])(
    'away from a project nothing is allowed or offered',
    (where) => {
      for (const command of ['ls', 'npm test'])
        expect(judge(command, where)).toEqual({ kind: 'ask', reason: expect.any(String) })
    },
  )
})

describe('allow rules', () => {
  const allow = ['git diff', 'grep', 'git branch', 'npm test', 'tail -f', '']

  test.each([
    ['git diff | grep x', 'allow'],
    ['npm test -- --run', 'allow'],
    ['tail -f log', 'allow'],
    ['git diff; touch y', 'ask'],
    ['grep $(touch y) f', 'ask'],
    ['git diff > f', 'ask'],
    ['git diff --output=f', 'ask'],
    ['git branch branch', 'ask'],
    ['grep x .env', 'ask'],
    ['npm testing', 'ask'],
    ['npm test --prefix=/srv/other', 'ask'],
  ])('%s: %s', (command, kind) => {
    expect(judge(command, { allow }).kind).toBe(kind)
  })

  test.each([
    ['npm test -- a', 'npm test'],
    ['npm run build 2>&1 | tail', 'npm run build'],
    ['pytest -x tests', 'pytest'],
    ['cargo test --all', 'cargo test'],
    ['python -m pytest -q', 'python -m pytest'],
    ['python3 tools/check.py -v', 'python3 tools/check.py'],
    ['make test', 'make test'],
  ])('%s offers "%s", which then allows it', (command, rule) => {
    expect(judge(command).rule).toBe(rule)
    expect(judge(command, { allow: [rule] }).kind).toBe('allow')
  })

  test.each(lines`
    python -c pass
    bash run.sh
    sudo npm test
    npm install
    npm run deploy
    npm 'test x'
    git push
    make
    rm a
    curl example.com
    npm test > log
    npm test && cargo test
  `)('%s offers no rule', (command) => {
    expect(judge(command)).toEqual({ kind: 'ask', reason: expect.any(String) })
  })
})

const DISGUISES = [
  (text) => text,
  (text) => `ls | cat && ${text}`,
  (text) => `A=1 B='x y' ${text}`,
  (text) => `sudo -u root env A=1 nice -n 5 ${text}`,
  (text) => `/usr/bin/${text}`,
  (text) => `\\${text}`,
  (text) => `echo "a $(${text}) b"`,
  (text) => `echo \`${text}\``,
  (text) => `for a in 1 2; do ${text}; done`,
  (text) => `if true; then (${text}); fi`,
  (text) => `f(){ ${text}; }; f`,
  (text) => `case a in a) ${text};; esac`,
  (text) => `true; and ${text}`,
  (text) => `bash -lc '${text}'`,
  (text) => `sh -c "eval '${text}'"`,
  (text) => `echo '${text}' | sh`,
  (text) => `ls | xargs -I {} ${text}`,
  (text) => `find . -name a -exec ${text} \\;`,
  (text) => `# it's fine\n${text}`,
  (text) => `cat <<EOF\nit's fine\nEOF\n${text}`,
  (text) => `sh <<'EOF'\n${text}\nEOF`,
  (text) => `echo 'it\\'s fish'; ${text}`,
  (text) => `2>/dev/null ${text} &`,
]

describe('at every level', () => {
  test.each(lines`
    rm -rf /
    rm -fr /*
    rm /usr --recursive
    rm -r ~
    rm -rf "$HOME"/*
    rm -rf ~/.*
    rm -rf /{etc,tmp}
    rm -rf .
    rm -rf ..
    rm -rf *
    rm -rf "$(pwd)"
    cd / && rm -rf etc
    cd; rm -rf code
    rm -rf .git
    rm -rf "$DIR"/*
    cd build; rm -rf *
    cd "$DIR" && rm -rf *
    cd $DIR && rm -rf code
    echo / | xargs rm -rf
    find ~ -type f -delete
    chmod -R 777 /
    chown -R me /etc/
    mkfs.ext4 /dev/sda1
    dd if=a.iso of=/dev/nvme0n1
    cat a.iso >/dev/sda
    :(){ :|:& };:
    shutdown -h now
    systemctl reboot
    kill -9 -1
  `)('%s asks', (command) => {
    const allow = [command.split(' ')[0]]
    const { reason } = judge(command, { level: 'auto', allow })
    for (const level of LEVELS) expect(judge(command, { level, allow })).toEqual({ kind: 'ask', reason })
  })

  test.each(DISGUISES.map((disguise) => [disguise('…'), disguise]))(
    'catastrophes and deny rules are found in %j',
    (_, disguise) => {
      expect(judge(disguise('rm -rf /'), { level: 'auto' }).reason).toBe('It deletes everything on this computer.')
      for (const level of LEVELS)
        expect(judge(disguise('git -C a push'), { level, allow: ['git'], deny: ['git push'] })).toEqual({
          kind: 'ask',
          reason: 'It matches your deny rule "git push".',
        })
    },
  )
})

describe('at Auto', () => {
  test.each([
    ...lines`
      rm -rf node_modules dist/* /tmp/scratch ~/.cache/app
      cd build && rm -rf *
      cd "$DIR" && rm -rf build
      chmod -R u+w src
      find . -name '*.pyc' -delete
      sudo grep reboot /var/log/syslog
      command -v shutdown
      git commit -m 'never rm -rf /; git push later'
      dd if=/dev/zero of=image bs=1M count=1 2>/dev/null
    `,
    `cat > a.cpp <<'EOF'\n${'cout << x << endl;\n'.repeat(100)}EOF`,
  ])('%#: ordinary work runs unchanged', (run) => {
    expect(judge(run, { level: 'auto', deny: ['git push'] })).toEqual({ kind: 'allow', because: 'auto', run })
  })

  test.each([
    'a ',
    '(',
    '$(',
    '"$(',
    '` ',
    "'",
    '\\',
    'sudo rm ',
    'eval ',
    'cd a && ',
    'cat <<A\n',
    '# #',
    '{a,',
    'rm -r a b;',
    'a<<A\nA\n',
  ])('a catastrophe after 100 KB of %j is still found', (piece) => {
    const script = `${piece.repeat(2 * Math.ceil(50_000 / piece.length))}\n$(rm -rf /)`
    expect(judge(script, { level: 'auto' }).kind).toBe('ask')
  })
})

test('Ask always asks for everything and offers no rule', () => {
  for (const command of ['ls', 'npm test', 'pytest'])
    expect(judge(command, { level: 'always', allow: ['pytest'] })).toEqual({
      kind: 'ask',
      reason: 'This pane is set to ask always.',
    })
})

test('any text gets a verdict, and no list with a changing part is allowed', () => {
  const piece = fc.constantFrom(...'\'"`$\\(){}<>|&;#~*=! \n', 'ls', 'cat a', 'echo ', '<<', '2>&1', 'cd ', 'sh -c ')
  const noise = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''))
  const property = fc.property(noise, fc.constantFrom(';', '|', '&&', '||', '\n', '&'), (text, operator) => {
    expect(judge(`${text} ${operator} touch y`).kind).toBe('ask')
    expect(judge(`touch y ${operator} ${text}`).kind).toBe('ask')
  })
  fc.assert(property, { seed: 1, numRuns: 3000 })
})

describe('files', () => {
  const asks = (reason, isOrdinary = false) => ({ kind: 'ask', reason, isOrdinary })

  test.each([
    ['first', 'read', 'src/a.ts', { kind: 'allow' }],
    ['first', 'read', '.env.local', asks('.env.local may hold secrets.')],
    ['first', 'read', '../app2/a', asks('~/code/app2/a is outside the project.')],
    ['first', 'write', 'src/a.ts', asks('It writes to src/a.ts.', true)],
    ['first', 'write', 'tls/site.key', asks('tls/site.key may hold secrets.')],
    ['first', 'write', '.git/hooks/pre-commit', asks(".git/hooks/pre-commit is one of git's own files.")],
    ['first', 'write', '/etc/hosts', asks('/etc/hosts is outside the project.')],
    ['always', 'read', 'a', asks('This pane is set to ask always.')],
    ['always', 'write', 'a', asks('This pane is set to ask always.')],
    ['auto', 'write', '/etc/hosts', { kind: 'allow' }],
  ])('at %s, to %s %s', (level, access, path, verdict) => {
    expect(judgeFile(access, posix.resolve(PROJECT, path), situation({ level }))).toEqual(verdict)
  })

  test('with no project, reading asks', () => {
    expect(judgeFile('read', `${HOME}/a`, situation({ project: undefined }))).toEqual(asks('~/a is not in a project.'))
  })
})
