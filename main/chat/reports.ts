import { BUILT_IN } from '../../preload/contract/built-in-models'
import { ACTIONS, type ActionId } from '../../preload/contract/actions'
import { LEVEL_NAMES } from '../../preload/contract/approval'
import type { RequestView } from '../../preload/contract/context'
import { isGoal, needsUser } from '../../preload/contract/conversation'
import { keymapOf, keysFor, type Bindings } from '../../preload/contract/keys'
import type { PaneInfo } from '../../preload/contract/pane'
import type { Configuration } from '../../preload/contract/settings'
import { describeSpending, formatDollars, formatTokens, type Spending } from '../../preload/contract/spending'
import { version } from '../../package.json'
import { fenced, summarise } from '../base/text'
import { sum, type Budget } from '../conversation/budget'

const REPORTS = ['Help', 'Status', 'History'] as const
export type ReportName = (typeof REPORTS)[number]

/** The report that a line asks for. These are answered here, with no model. */
export function reportNamed(line: string): ReportName | undefined {
  return REPORTS.find((name) => name === line.trim())
}

export function helpReport(platform: NodeJS.Platform, bindings: Bindings): string {
  const keymap = keymapOf(bindings, platform === 'darwin')
  const key = (id: ActionId) => keysFor(keymap, id).map((keys) => `- \`${keys}\` ${ACTIONS[id].label}`)
  return [
    '**At the prompt**',
    '- `Why did that fail?` A capital letter or `?` asks a question',
    '- `@list big files` puts one command on the line, for you to edit and run',
    '- `!fix the tests` starts a goal, and `!!fix the tests` one at the Auto level',
    '- `Status` shows models and spending, and `History` what would be sent',
    '- A command that starts with a space is never sent or stored',
    '- Ctrl-C cancels an answer, and Up brings a question back',
    '',
    '**Keys**',
    ...(
      [
        'palette.open',
        'line.flip',
        'command.explain',
        'command.fix',
        'chat.attach',
        'chat.insert',
        'history.search',
        'panel.toggle',
      ] as const
    ).flatMap(key),
  ].join('\n')
}

export interface Status {
  configuration: Configuration
  pane: PaneInfo
  today: Spending
  /** The chat model's, if there is one. */
  budget?: Budget
  /** The words of the conversation's last goal. */
  goal?: string
}

export function statusReport({ configuration, pane, today, budget, goal = '' }: Status): string {
  const { settings, models, problems } = configuration
  const named = (model: Configuration['models']['chat']) =>
    model
      ? `\`${model.name}\` ${model.baseUrl === BUILT_IN ? 'on this computer' : `at ${new URL(model.baseUrl).host}`}`
      : 'none'
  const total = budget?.total ?? settings['context.budgetTokens']
  const narrowed = total < settings['context.budgetTokens'] ? " (the model's window)" : ''
  const shares = `${formatTokens(budget?.answer ?? settings['model.answerTokens'])} for the answer and ${formatTokens(budget?.block ?? settings['context.blockTokens'])} for one block`
  const progress = needsUser(pane.activity) ? 'waiting for you' : 'under way'
  const rows = {
    'Chat model': named(models.chat),
    'Goal model': named(models.goals),
    'Suggestion model': named(models.suggestions),
    Budget: `${formatTokens(total)} tokens${narrowed}, with ${shares}`,
    Suggestions: describeSuggestions(settings),
    Goal: `${isGoal(pane.activity) ? `"${summarise(goal, 200)}", ${progress}` : 'none'}. Level: ${LEVEL_NAMES[pane.level]}`,
    Privacy: pane.isPrivate
      ? 'this pane is private'
      : `secrets are ${settings['privacy.redact'] ? 'hidden' : 'sent as they are'}`,
    Conversation: describeSpending(pane.spending),
    Today: describeSpending(today),
    'Daily cap': `${formatDollars(settings['spending.dailyDollars'])}, and ${formatTokens(settings['spending.dailyTokens'])} tokens at an unknown price`,
  }
  const lines = Object.entries(rows).map(([name, value]) => `- ${name}: ${value}`)
  return [`**Pilotfish ${version}**`, ...lines, ...problems.map((problem) => `- Problem: ${problem}`)].join('\n')
}

function describeSuggestions(settings: Configuration['settings']): string {
  if (!settings['suggest.enabled']) return 'off'
  if (!settings['suggest.useModel']) return 'from the history and the folder only, on this computer'
  const delays = `${settings['suggest.typingDelayMs']} ms after a key or ${settings['suggest.promptDelayMs']} ms after a prompt`
  return `from the history, and else from the model, ${delays}, within ${formatTokens(settings['suggest.budgetTokens'])} tokens`
}

export function historyReport(next: RequestView | string): string {
  if (typeof next === 'string') return next
  const tokens = formatTokens(sum(next.parts.map((part) => part.tokens)))
  const parts = next.parts.map(({ label, text }) => `**${label}**\n\n${fenced(text, 'text')}`)
  return [
    `The next request to \`${next.model}\` would hold these ${tokens} tokens, and then your words.`,
    ...parts,
  ].join('\n\n')
}
