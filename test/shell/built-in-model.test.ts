// The real runtime in its real process. The weights are a few megabytes that always say the same.
import fs from 'node:fs'
import os from 'node:os'
import { describe, expect, test } from 'vitest'
import { modelProcesses, tinyModel } from '../support/built-in'
import { startCli } from '../support/cli'
import { createHome, isAlive } from '../support/home'
import { openPane } from '../support/pane'

const REPLY = 'Hi, wörld.'

async function onTinyModel({ settings, ...options } = {}) {
  const { file, env } = tinyModel(options)
  const context = await openPane({ env, settings })
  return { ...context, file, services: context.workspace.services }
}

/** Asks with no pane in between. */
async function send(services, text, { signal = new AbortController().signal, onText = () => undefined, ...rest } = {}) {
  const { model } = await services.openChannel('chat')
  let usage
  const request = { messages: [{ role: 'user', text }], tools: [], maxTokens: 100, ...rest }
  const reply = await model.stream(request, { onText, onUsage: (used) => (usage = used) }, signal)
  return { ...reply, usage }
}

describe.runIf(process.platform === 'linux')('the built-in model', () => {
  test('has no process until it is asked, answers at the prompt, and has none once it is idle', async () => {
    const { type, screen, answered, model, ask } = await onTinyModel({ settings: { 'model.unloadMinutes': 0 } })
    expect(modelProcesses()).toEqual([])
    type('Who are you?\r')
    await answered(REPLY)
    await expect.poll(screen).toBe(`$ Who are you?\n${REPLY}\n$`)
    await expect.poll(modelProcesses).toEqual([])
    expect(await ask('And now?')).toEqual({ kind: 'answered', text: REPLY })
    expect(model.requests).toEqual([])
  })

  test('streams whole characters, and a suggestion does not cost the conversation its cache', async () => {
    const { services } = await onTinyModel()
    const pieces = []
    const opening = 'word '.repeat(100)
    const first = await send(services, `${opening}one`, { onText: (text) => pieces.push(text) })
    expect([pieces.join(''), pieces.length > 3, first.usage.cachedTokens]).toEqual([REPLY, true, 0])
    await send(services, 'something else', { isQuick: true })
    expect((await send(services, `${opening}two`)).usage.cachedTokens).toBeGreaterThan(400)
  })

  test('stops when it is cancelled, and a question goes ahead of a suggestion that has begun', async () => {
    const { services } = await onTinyModel({ isEndless: true })
    const heard = []
    const jobs = []
    /** Each job is given a move for its first word, and one for its first after another has spoken. */
    function start(name, ...moves) {
      const job = new AbortController()
      const onText = () => heard.at(-1) !== name && heard.push(name) && moves.shift()(job)
      const options = { signal: job.signal, isQuick: name === 'suggestion', maxTokens: 3000, onText }
      jobs.push(send(services, name, options).catch(() => job.signal.aborted))
    }
    const cancel = (job) => job.abort()
    start('suggestion', () => start('question', cancel), cancel)
    expect([await jobs[0], await jobs[1]]).toEqual([true, true])
    expect(heard).toEqual(['suggestion', 'question', 'suggestion'])
    expect(modelProcesses()).toHaveLength(1)
  })

  test('is stopped when it repeats itself, and stays loaded', async () => {
    const { services } = await onTinyModel({ isEndless: true })
    let text = ''
    const reply = send(services, 'Hello', { maxTokens: 9000, onText: (piece) => (text += piece) })
    await expect(reply).rejects.toThrow(/began to repeat itself/)
    expect([text.length < 1100, modelProcesses().length]).toEqual([true, 1])
  })

  test('can only make a call that fits its schema, for every tool of the agent', async () => {
    const { services, assistant } = await onTinyModel({ reply: '"' })
    for (const tool of assistant.agent.toolSpecs) {
      const messages = ['system', 'user'].map((role) => ({ role, text: 'Go' }))
      const { calls } = await send(services, '', { messages, tools: [tool], maxTokens: 1000 })
      expect(calls.map(({ name }) => name)).toEqual([tool.name])
      const given = Object.keys(JSON.parse(calls[0].arguments))
      expect(given).toEqual(expect.arrayContaining(tool.parameters.required ?? []))
      expect(Object.keys(tool.parameters.properties)).toEqual(expect.arrayContaining(given))
    }
  })

  test('holds a suggestion to one line that goes on from what was typed', async () => {
    const { services } = await onTinyModel({ reply: 'ok\nAnd' })
    const lineStart = 'grep "é\\\t" | '
    expect((await send(services, 'Complete it', { lineStart, isQuick: true })).text).toBe(`${lineStart}ok`)
  })

  test('says so once when its process is killed, harms no shell, and answers again', async () => {
    const { ask, run, assistant } = await onTinyModel()
    const outcome = ask('Hello')
    await expect.poll(modelProcesses).toHaveLength(1)
    process.kill(modelProcesses()[0], 'SIGKILL')
    expect(await outcome).toEqual({ kind: 'failed' })
    const notices = assistant.conversation.messages.filter(({ role }) => role === 'notice')
    expect(notices.map(({ text }) => text)).toEqual([expect.stringMatching(/process was killed.*shells are unharmed/)])
    expect(await run('echo alive')).toMatchObject({ output: 'alive' })
    expect(await ask('Again')).toEqual({ kind: 'answered', text: REPLY })
  })

  test.for([
    ['cut short', (file) => fs.truncateSync(file, 100_000), /is damaged, or is a kind of model/],
    ['not a model', (file) => fs.writeFileSync(file, '<html>'), /is damaged, or is not a GGUF file/],
    ['a header alone', (file) => fs.writeFileSync(file, 'GGUF'), /Pilotfish cannot run\. Download/],
    ['a folder', (file) => (fs.rmSync(file), fs.mkdirSync(file)), /is a folder/],
    ['gone', (file) => fs.rmSync(file), /does not exist/],
    ['larger than the memory', (file) => fs.truncateSync(file, os.totalmem() * 2), /too little memory/],
  ])('names the cause when its file is %s, and leaves no process', async ([, spoil, message]) => {
    const { file, services } = await onTinyModel()
    spoil(file)
    await expect(send(services, 'Hello')).rejects.toThrow(message)
    await expect.poll(modelProcesses).toEqual([])
  })

  test('learns that its window is smaller than was assumed, and sends less', async () => {
    const { run, ask } = await onTinyModel({ window: 8192 })
    await run('seq 9000')
    expect(await ask('Why?')).toEqual({ kind: 'answered', text: REPLY })
  })

  test('is chosen on the command line, and does not outlive a pilotfish that is killed', async ({ onTestFinished }) => {
    const { file } = tinyModel({ isEndless: true })
    const home = createHome()
    onTestFinished(home.remove)
    const start = (...args) => startCli(args, { env: home.env, cwd: home.folder })
    expect(await start('model', 'use', file).done).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('tiny.gguf is now the main model.'),
    })
    const { child, printed } = start('ask', 'Hello')
    await expect.poll(() => modelProcesses(child.pid)).toHaveLength(1)
    const [pid] = modelProcesses(child.pid)
    await expect.poll(() => printed.stdout).toContain(REPLY)
    child.kill('SIGKILL')
    await expect.poll(() => isAlive(pid)).toBe(false)
  })
})
