import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { DEFAULT_SETTINGS } from '../../preload/contract/settings'
import { ConfigurationStore } from '../../main/workspace/configuration'
import { createHome } from '../support/home'

function storeWith(content, env = {}) {
  const home = createHome()
  onTestFinished(home.remove)
  const store = new ConfigurationStore({
    appRoot: '',
    env: { ...home.env, ...env },
    home: home.folder,
    platform: 'linux',
  })
  const { file } = store.read()
  fs.mkdirSync(path.dirname(file))
  if (content !== undefined) fs.writeFileSync(file, content)
  return { store, file, home, stored: () => fs.readFileSync(file, 'utf8') }
}

describe('the settings file', () => {
  const CLEAN = '{\n  "version": 1,\n  "model.name": "naïve"\n}\n'

  test.for([
    ['clean', CLEAN],
    ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with comments and a trailing comma', '// mine\n{ /* which */ "model.name": "naïve", }'],
    ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ])('reads the same %s', ([, content]) => {
    expect(storeWith(content).store.read()).toMatchObject({
      settings: { ...DEFAULT_SETTINGS, 'model.name': 'naïve' },
      problems: [],
    })
  })

  test('a wrong value or key names its line, and the rest still counts', () => {
    const { store, file } = storeWith('{\n"terminal.shell": 7,\n"model.nmae": "x",\n"model.name": "kept"\n}')
    expect(store.read()).toMatchObject({
      settings: { ...DEFAULT_SETTINGS, 'model.name': 'kept' },
      problems: [
        `${file}, line 2: "terminal.shell" must be text. The default is used.`,
        `${file}, line 3: "model.nmae" is not a setting. Did you mean "model.name"? It is ignored.`,
      ],
    })
  })

  test.for([
    ['{\n"model.name": "a"\n"terminal.shell": "b"}', /line 3: comma expected/],
    ['[]', /must hold one JSON object/],
    ['{ "version": 2 }', /newer Pilotfish/],
  ])('%j is reported and never overwritten', ([content, problem]) => {
    const { store, stored } = storeWith(content)
    expect(store.read().problems).toEqual([expect.stringMatching(problem)])
    expect(() => store.update({ 'model.name': 'new' })).toThrow(problem)
    expect(stored()).toBe(content)
  })

  test('saving keeps comments and a symbolic link, and adds the version', () => {
    const { store, file, home } = storeWith()
    home.append('dotfiles/settings', '{\n  // mine\n  "model.name": "old",\n  "terminal.shell": "zsh"\n}\n')
    fs.symlinkSync(home.at('dotfiles/settings'), file)
    store.update({ 'model.name': 'new', 'terminal.shell': '', 'model.baseUrl': '' })
    expect(home.read('dotfiles/settings')).toBe('{\n  // mine\n  "model.name": "new",\n  "version": 1\n}\n')
  })

  test('a file in a legacy encoding is neither misread nor overwritten', () => {
    const { store } = storeWith(Buffer.from(CLEAN, 'latin1'))
    expect(store.read().problems).toEqual([expect.stringContaining('line 3: a character is not UTF-8')])
    expect(() => store.update({ 'font.size': 20 })).toThrow('Save the file as UTF-8')
  })

  const SLIPS = `{
  "fontSize": 14,
  "theme.dark": "Paper",
  "theme.colours": {
    "acent": "#fff",
    "text": "red",
    "dark.surface": "#123"
  },
  "keys": {
    "tab.nwe": "Mod+T",
    "tab.new": "Ctrl+Alt+N",
    "find.open": ["Mod+F",
      "F"]
  },
  "terminal.profiles": [
    { "name": "a", "program": "sh",
      "arg": [] },
    { "name": "b", "program": "sh" }, // good
    { "name": "b", "program": "zsh" },
    { "name": "c" }
  ],
  "model.chat": { "name": "m",
    "windowTokens": -1 },
  "cursor.blink": false,
  "cursor.blink": true
}`

  test('a fault deep inside a value names its own line, and costs only its entry', () => {
    const { store, file } = storeWith(SLIPS)
    const { settings, problems } = store.read()
    expect(problems.map((problem) => problem.replace(`${file}, `, ''))).toEqual([
      'line 2: "fontSize" is not a setting. Did you mean "font.size"? It is ignored.',
      'line 3: "theme.dark" must be one of "Pilotfish Dark", "Dusk", "Ember", "Abyss". The default is used.',
      'line 5: "acent" in "theme.colours" is not the name of a colour. Did you mean "accent"? That entry is ignored.',
      'line 6: "text" in "theme.colours" must be a colour such as "#5ed3c6". That entry is ignored.',
      'line 10: "tab.nwe" in "keys" is not an action. Did you mean "tab.new"? That entry is ignored.',
      expect.stringMatching(/^line 13: "find.open" in "keys" must be a shortcut such as/),
      'line 17: "arg" in "terminal.profiles" is not known. Did you mean "args"? That entry is ignored.',
      'line 19: "name" in "terminal.profiles" is taken by another profile. That entry is ignored.',
      'line 20: "program" in "terminal.profiles" must be given, as text. That entry is ignored.',
      'line 23: "windowTokens" in "model.chat" must be a whole number from 0 to 100000000. The default is used.',
      'line 24: "cursor.blink" is set again further down. This one is ignored.',
    ])
    expect(settings).toEqual({
      ...DEFAULT_SETTINGS,
      'theme.colours': { 'dark.surface': '#123' },
      keys: { 'tab.new': ['Ctrl+Alt+N'] },
      'terminal.profiles': [{ name: 'b', program: 'sh' }],
      'cursor.blink': true,
    })
  })

  test('an edit inside a value leaves its mistyped entries for the user to correct', () => {
    const { store, stored } = storeWith(SLIPS)
    store.update({ keys: {}, 'terminal.profiles': [{ name: 'b', program: 'fish' }] })
    expect(stored()).toBe(
      SLIPS.replace('    "tab.new": "Ctrl+Alt+N",\n', '')
        .replace('"sh" }, // good', '"fish" }, // good')
        .replace('true\n}', 'true,\n  "version": 1\n}'),
    )
  })

  test('one wrong deny rule puts them all in doubt', () => {
    expect(storeWith('{ "agent.deny": ["git push", 5] }').store.canRead('agent.deny')).toBe(false)
  })

  test('every comment stays on its line, with the indentation and the line ends', () => {
    const lines = (...all) => all.join('\r\n')
    const { store, stored } = storeWith(
      lines(
        '{',
        '\t"version": 1, // first',
        '\t// large',
        '\t"font.size": 20,',
        '\t"keys": {',
        '\t\t"tab.new": "Mod+U" // mine',
        '\t} // last',
        '}',
      ),
    )
    store.update({ 'font.size': 13, keys: { 'tab.new': ['Mod+U'], 'pane.zoom': ['F5', 'F6'] }, 'cursor.blink': true })
    expect(stored()).toBe(
      lines(
        '{',
        '\t"version": 1, // first',
        '\t// large',
        '\t"keys": {',
        '\t\t"tab.new": "Mod+U", // mine',
        '\t\t"pane.zoom": ["F5", "F6"]',
        '\t}, // last',
        '\t"cursor.blink": true',
        '}',
      ),
    )
  })

  test('any series of edits reads back as it was made, and keeps the comments', () => {
    const name = fc.constantFrom('a', 'b', '"c"\n]', '// d')
    const change = fc.record(
      {
        'font.size': fc.constantFrom(13, 20),
        'agent.deny': fc.array(name, { maxLength: 4 }),
        'agent.allow': fc.dictionary(name, fc.array(name, { maxLength: 2 }), { noNullPrototype: true }),
        'model.chat': fc.option(fc.record({ name }, { noNullPrototype: true })),
      },
      { requiredKeys: [] },
    )
    const start = fc.constantFrom(
      '// mine',
      '{/* mine */}',
      '{"font.size":9 // mine\n,}',
      '{ "agent.deny": ["a",], // mine\r}',
    )
    const { store, file, stored } = storeWith()
    const property = fc.property(start, fc.array(change, { maxLength: 4 }), (content, changes) => {
      fs.writeFileSync(file, content)
      const settings = Object.assign({}, store.settings(), ...changes)
      for (const each of changes) store.update(each)
      expect([store.settings(), store.read().problems]).toEqual([settings, []])
      expect(stored()).toContain('mine')
    })
    fc.assert(property, { numRuns: 40, seed: 1 })
  })

  test('setting a default makes no file, and the starter file and its examples have no fault', () => {
    const { store, file, stored } = storeWith()
    store.update({ 'font.size': 13, keys: {} })
    expect(fs.existsSync(file)).toBe(false)
    expect(store.ensureFile()).toBe(file)
    expect(store.read()).toMatchObject({ settings: DEFAULT_SETTINGS, problems: [] })
    fs.writeFileSync(file, stored().replaceAll('// "', '"'))
    store.ensureFile()
    expect(store.read()).toMatchObject({ settings: { 'font.size': 14 }, problems: [] })
  })

  test('edits by any editor apply live, and a broken file keeps the last good settings', async () => {
    const { store, file, home } = storeWith()
    fs.rmdirSync(path.dirname(file))
    let seen
    store.onChange(({ settings, problems }) => (seen = [settings['font.size'], problems.length]))
    onTestFinished(store.watch())
    const shows = (expected) => expect.poll(() => seen, { timeout: 20_000 }).toEqual(expected)

    home.append('dotfiles/settings', '{ "font.size": 20 }')
    fs.mkdirSync(path.dirname(file))
    fs.symlinkSync(home.at('dotfiles/settings'), file)
    await shows([20, 0])
    home.append('dotfiles/next', '{ "font.size": 2')
    fs.renameSync(home.at('dotfiles/next'), home.at('dotfiles/settings'))
    await shows([20, 1])
    expect(store.canRead('agent.deny')).toBe(false)
    fs.rmSync(file)
    await shows([13, 0])
  })
})

describe('models and keys', () => {
  test('with no keychain a key is kept in a file that only its owner can read, and no view is told it', async () => {
    const { store, file, stored } = storeWith()
    store.update({ 'model.baseUrl': 'http://127.0.0.1:1/v1', 'model.name': 'm' })
    expect(await store.setKey('http://127.0.0.1:1/v1', 'secret')).toBe('file')
    expect(fs.statSync(path.join(path.dirname(file), 'keys.json')).mode & 0o777).toBe(0o600)
    expect(store.read().keys).toEqual({ 'http://127.0.0.1:1': 'file' })
    expect(stored() + JSON.stringify(store.read())).not.toContain('secret')
    store.update({ 'model.baseUrl': 'http://127.0.0.1:2/v1' })
    expect(store.read().keys).toEqual({})
  })

  const LOCAL = { 'model.baseUrl': 'http://local/v1', 'model.name': 'mine' }
  const OWN = { ...LOCAL, 'model.goals': { name: 'strong' } }
  test.for([
    ['nothing', {}, {}, null],
    ['an address with no model', {}, { OPENAI_BASE_URL: 'http://env/v1' }, null],
    [
      'an address that is wrong, with a key for OpenAI at hand',
      { 'model.baseUrl': 'localhost:11434' },
      { OPENAI_API_KEY: 'k' },
      null,
    ],
    ["a feature's own choice that is wrong", { ...LOCAL, 'model.goals': 'strong' }, {}, null],
    ['a key alone', {}, { OPENAI_API_KEY: 'k' }, ['https://api.openai.com/v1', 'gpt-6.2-sol', 'k']],
    [
      "settings, which never get the environment's key",
      { ...LOCAL, 'model.baseUrl': 'http://other/v1' },
      { OPENAI_API_KEY: 'k' },
      ['http://other/v1', 'mine', undefined],
    ],
    [
      'the environment, which never gets a stored key',
      LOCAL,
      { OPENAI_BASE_URL: 'http://env/v1' },
      ['http://env/v1', 'mine', undefined],
    ],
    ["a feature's own choice", OWN, {}, ['http://local/v1', 'strong', 'stored']],
    [
      'PILOTFISH_MODEL, which decides for every feature',
      OWN,
      { PILOTFISH_MODEL: 'env' },
      ['http://local/v1', 'env', 'stored'],
    ],
  ])('the model from %s', async ([, settings, env, expected]) => {
    const { store } = storeWith(JSON.stringify(settings), env)
    await store.setKey('http://local/v1', 'stored')
    const model = store.read().models.goals
    expect(model && [model.baseUrl, model.name, await store.keyFor(model.baseUrl)]).toEqual(expected)
  })
})
