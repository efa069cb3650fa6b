import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { withTextProtocol } from '../../main/llm/text-protocol'
import { ThoughtFilter } from '../../main/llm/thought-filter'
import { answer, delta, httpError, say, stream, usage } from '../support/model-server'
import { following, setUpProvider, TOOL } from '../support/provider'

const callDelta = (fields) => delta({ tool_calls: [fields] })
const rejection = (message, fields) => httpError(400, { error: { message, ...fields } })
const whole = (x, fields) => ({ ...fields, function: { name: 'fn', arguments: `{"x":${x}}` } })

test('a request holds only what every server takes, and is reported exactly as it is sent', async () => {
  const { server, complete, heard, bodies } = await setUpProvider()
  server.script(say('He', 'llo'))
  expect(await complete({ tools: [TOOL], cacheKey: 'k' })).toEqual({ text: 'Hello', calls: [] })
  expect(bodies()).toEqual([
    {
      model: 'm',
      stream: true,
      messages: [{ role: 'user', content: 'Hi' }],
      max_tokens: 1000,
      tools: [{ type: 'function', function: TOOL }],
      stream_options: { include_usage: true },
    },
  ])
  expect(heard).toEqual({
    text: ['He', 'llo'],
    sent: [{ url: `${server.url}/chat/completions`, body: bodies()[0] }],
    retries: [],
    usage: [{ inputTokens: 100, cachedTokens: 0, outputTokens: 10 }],
  })
})

describe('tool calls are assembled', () => {
  test.for([
    [
      'with no index',
      [{ id: 'a', function: { name: 'fn', arguments: '{"x"' } }, { function: { arguments: ':1}' } }],
      1,
    ],
    ['that all have index 0', [whole(1, { index: 0, id: 'a' }), whole(2, { index: 0, id: 'b' })], 2],
    ['with neither ids nor indexes', [whole(1, { id: '' }), whole(2, { id: '' })], 2],
    ['with no id, and an object for arguments', [{ index: 0, function: { name: 'fn', arguments: { x: 1 } } }], 1],
    [
      'with a name in pieces',
      [
        { index: 0, id: 'a', function: { name: 'f' } },
        { index: 0, function: { name: 'n', arguments: '{"x":1}' } },
      ],
      1,
    ],
  ])('%s, though the reply ends with "stop"', async ([, deltas, count]) => {
    const { server, complete } = await setUpProvider()
    server.script(stream(...deltas.map(callDelta), delta({}, 'stop')))
    expect((await complete()).calls).toEqual(
      [1, 2].slice(0, count).map((x) => ({ id: expect.stringMatching(/./), name: 'fn', arguments: `{"x":${x}}` })),
    )
  })
})

describe('a reply is read', () => {
  const json = (content, reason) => JSON.stringify(delta({ content }, reason))
  const bytes = Buffer.from(`data: ${json('Ok ✓', 'stop')}\n\n`)
  const split = bytes.indexOf('✓') + 1
  test.for([
    [
      'past comments and empty events',
      stream(': PROCESSING\n\n', 'data:\n\n', 'data: \n\n', delta({ content: 'Ok ✓' }, 'stop')),
    ],
    [
      "past Azure's chunks with no choice or no delta",
      stream({ choices: [] }, delta({ content: 'Ok ✓' }, 'stop'), { choices: [{ content_filter_results: {} }] }),
    ],
    ['with CRLF, and no blank line at the end', stream(`data: ${json('Ok')}\r\n\r\ndata:${json(' ✓', 'stop')}`)],
    [
      'when a character is split between packets',
      stream(
        (response) => new Promise((sent) => response.write(bytes.subarray(0, split), sent)),
        (response) => response.write(bytes.subarray(split)),
      ),
    ],
    ['from a JSON body', answer(200, JSON.stringify({ choices: [{ message: { content: 'Ok ✓' } }] }, null, 2))],
    ['from content in parts', say(delta({ content: [{ type: 'thinking' }, { type: 'text', text: 'Ok ✓' }] }))],
    ['without its reasoning', say(delta({ reasoning: 'Hm' }), delta({ reasoning_content: 'Hm' }), 'Ok ✓')],
    ['without a leading thought', say('\n<thi', 'nk>Hm</th', 'ink>\n', '\nOk ✓')],
  ])('%s', async ([, reply]) => {
    const { server, complete, heard } = await setUpProvider()
    server.script(reply)
    expect(await complete()).toEqual({ text: 'Ok ✓', calls: [] })
    expect(heard.text.join('')).toBe('Ok ✓')
  })

  test('with its calls and usage from a JSON body', async () => {
    const { server, complete, heard } = await setUpProvider()
    const message = { content: null, tool_calls: [whole(1, { id: 'a' }), whole(2, { id: 'b' })] }
    server.script(answer(200, { ...usage(7, 3), choices: [{ message, finish_reason: 'tool_calls' }] }))
    expect((await complete()).calls.map(({ id }) => id)).toEqual(['a', 'b'])
    expect(heard.usage).toEqual([{ inputTokens: 7, cachedTokens: 0, outputTokens: 3 }])
  })
})

test.for([
  [' <think>a </thin> b</think>\n\nYes <think>', 'Yes <think>'],
  ['<think>never closed', ''],
  ['<thin', '<thin'],
  ['\n <thin', '\n <thin'],
  ['  Use <think>a</think>', '  Use <think>a</think>'],
])('%j shows as %j wherever it is split', ([text, shown]) => {
  fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (cuts) => {
      const filter = new ThoughtFilter()
      const pieces = [0, ...cuts.sort((a, b) => a - b)].map((start, index) => text.slice(start, cuts[index]))
      expect(pieces.map((piece) => filter.add(piece)).join('') + filter.flush()).toBe(shown)
    }),
    { seed: 1 },
  )
})

test('the last count is reported once, with cache writes and with reasoning that only the total holds', async () => {
  const { server, complete, heard } = await setUpProvider()
  const prompt_tokens_details = { cached_tokens: 30, cache_write_tokens: 20 }
  const last = { usage: { prompt_tokens: 90, completion_tokens: 2, total_tokens: 99, prompt_tokens_details } }
  server.script(say(usage(90, 1), 'Ok', last, { usage: 'unreadable' }))
  await complete()
  expect(heard.usage).toEqual([{ inputTokens: 90, cachedTokens: 30, cacheWriteTokens: 20, outputTokens: 9 }])
})

describe('the history', () => {
  const extra_content = { google: { thought_signature: 's' } }
  const detail = (fields) => delta({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] })
  const sealed = { type: 'reasoning.encrypted', index: 0, data: 'x' }
  const signed = stream(
    ...[{ text: 'Let ' }, { text: 'me' }, { signature: 'sig' }, sealed].map(detail),
    callDelta(whole(1, { id: 'a' })),
    callDelta({ extra_content }),
    delta({}, 'stop'),
  )
  const plainCall = { ...whole(1, { id: 'a' }), type: 'function' }

  test("echoes OpenRouter's reasoning in whole blocks, and Gemini's signature", async () => {
    const { server, complete, bodies } = await setUpProvider()
    server.script(signed, say('Ok'))
    await complete(following(JSON.parse(JSON.stringify(await complete()))))
    expect(bodies()[1].messages[0]).toEqual({
      role: 'assistant',
      content: null,
      reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'Let me', signature: 'sig' }, sealed],
      tool_calls: [{ ...plainCall, extra_content }],
    })
  })

  test.for(['server', 'model'])('echoes neither to another %s', async (changed) => {
    const first = await setUpProvider()
    const second = await setUpProvider(changed === 'model' ? { baseUrl: first.server.url, model: 'other' } : {})
    const { server, bodies } = changed === 'model' ? first : second
    first.server.script(signed)
    server.script(say('Ok'))
    await second.complete(following(await first.complete()))
    expect(bodies().at(-1).messages[0]).toEqual({ role: 'assistant', content: null, tool_calls: [plainCall] })
  })

  test("marks another model's call as unsigned once Gemini asks for a signature", async () => {
    const { server, complete, bodies } = await setUpProvider()
    server.script(httpError(400, [{ error: { message: 'Function call is missing a thought_signature' } }]), say('Ok'))
    await complete(following({ text: '', calls: [{ id: 'a', name: 'f', arguments: '{}' }] }))
    expect(bodies().map(({ messages }) => messages[0].tool_calls[0].extra_content)).toEqual([
      undefined,
      { google: { thought_signature: 'skip_thought_signature_validator' } },
    ])
  })

  test.for(['{', '[1]', ''])('holds no empty message, malformed name or arguments such as %j', async (text) => {
    const { server, complete, bodies } = await setUpProvider()
    server.script(say('Ok'))
    const { messages } = following({ text: '', calls: [{ id: 'a', name: 'tools.f', arguments: text }] })
    await complete({ messages: [...messages, { role: 'assistant', text: '', calls: [] }] })
    expect(bodies()[0].messages.map(({ role }) => role)).toEqual(['assistant', 'tool'])
    expect(bodies()[0].messages[0].tool_calls[0].function).toEqual({ name: 'tools_f', arguments: '{}' })
  })
})

describe('a rejected parameter is changed, and stays changed', () => {
  const NO_MAX_TOKENS = "Unsupported parameter: 'max_tokens' is not supported with this model."
  test.for([
    ['max_tokens', {}, [rejection(NO_MAX_TOKENS)], [1000, undefined]],
    ['max_completion_tokens', {}, [rejection(NO_MAX_TOKENS)], [undefined, 1000]],
    ['max_tokens', {}, [rejection('max_tokens is too large: 1000. This model supports at most 512')], [1000, 512]],
    [
      'stream_options',
      {},
      [httpError(422, { detail: [{ loc: ['body', 'stream_options'], msg: 'Extra inputs are not permitted' }] })],
      [{ include_usage: true }, undefined],
    ],
    ['reasoning_effort', { tools: [TOOL] }, [rejection('No', { param: 'reasoning_effort' })], [undefined, 'none']],
    [
      'reasoning_effort',
      { isQuick: true },
      [rejection('Reasoning is mandatory'), rejection('"m" does not support thinking')],
      ['none', 'low', undefined],
    ],
    [
      'chat_template_kwargs',
      { isQuick: true },
      [rejection('Unknown name "chat_template_kwargs"')],
      [{ enable_thinking: false }, undefined],
    ],
  ])('%s, in a request with %j', async ([field, request, rejections, values]) => {
    const { server, complete, bodies } = await setUpProvider()
    server.script(...rejections, say('Ok'), say('Ok'))
    await complete(request)
    await complete(request)
    expect(bodies().map((body) => body[field])).toEqual([...values, values.at(-1)])
  })
})

describe('tools are described in text', () => {
  const wrap = (model) => withTextProtocol(model, { usesText: false })
  const request = { tools: [TOOL], messages: [{ role: 'system', text: 'Help.' }] }
  const needsEffortOff = rejection('Function tools with reasoning_effort are not supported for m')

  test.for([
    ['Ollama', [rejection('registry.ollama.ai/library/m does not support tools')]],
    ['OpenRouter', [httpError(404, { error: { code: 404, message: 'No endpoints found that support tool use' } })]],
    ['vLLM', [httpError(400, { message: '"auto" tool choice requires --enable-auto-tool-choice to be set' })]],
    ['llama-server', [httpError(500, { error: { message: 'tools param requires --jinja flag' } })]],
    ['a model that cannot stop reasoning', [needsEffortOff, rejection("reasoning_effort: no 'none'"), needsEffortOff]],
  ])('when %s refuses them', async ([, rejections]) => {
    const { server, complete, heard, bodies } = await setUpProvider({ wrap })
    server.script(...rejections, say('Looking.\n<tool_call>{"name": "f", ', '"arguments": {}}</tool_call>'))
    expect(await complete(request)).toMatchObject({ text: 'Looking.', calls: [{ name: 'f', arguments: '{}' }] })
    expect(bodies().at(-1)).toMatchObject({
      max_tokens: 1000,
      messages: [{ content: expect.stringContaining('- f:') }],
    })
    expect(bodies().at(-1).tools).toBeUndefined()
    expect([heard.text, heard.usage.length]).toEqual([['Looking.'], 1])
  })

  test('and a cut answer is kept up to the call', async () => {
    const { server, complete, heard } = await setUpProvider({ wrap })
    server.script(rejection('m does not support tools'), stream(delta({ content: 'Looking.\n<tool_call>{"na' })))
    await expect(complete(request)).rejects.toThrow('ended before the answer did')
    expect(heard.text).toEqual(['Looking.'])
  })
})
