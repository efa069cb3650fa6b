import { endOfMatch, matchesOf } from './secret-span'
import type { Span } from './secret-span'

// An open-ended run comes last in its format, so that a failed match never reads far.
const FORMATS = {
  'OpenAI, Anthropic, OpenRouter and their imitators':
    /sk-(?=(?:[A-Za-z0-9]{1,15}[_-]){0,3}[A-Za-z0-9]{16})[\w-]{20,}|sk-(?:proj|ant|svcacct|admin)-[\w-]{16,}/,
  'Groq, xAI, Perplexity, Replicate': /(?:gsk_|xai-|pplx-|r8_)[A-Za-z0-9]{32,}/,
  'Hugging Face': /(?:hf|api_org)_[A-Za-z0-9]{30,}/,
  GitHub: /ghs_\d{1,20}_[\w.-]{30,}|gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{30,}/,
  GitLab: /gl(?:pat|dt|rt|ptt|cbt|oas|ft|imt|agent|soat)-[\w-]{20,}(?:\.\w{2}\.\w{9})?/,
  Slack: /(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{10,}/,
  AWS: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9+/])|(?:IQoJb3JpZ2lu|FwoGZXIvYXdz)[A-Za-z0-9+/=]{40,}/,
  Google: /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|1\/\/0[\w-]{40,}/,
  Stripe: /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/=]{24,}/,
  'Package registries': /npm_[A-Za-z0-9]{36,}|pypi-Ag[\w-]{30,}|rubygems_[0-9a-f]{48,}|dckr_[po]at_[\w-]{20,}/,
  SendGrid: /SG\.[\w-]{16,32}\.[\w-]{30,}/,
  Shopify: /shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,}/,
  'Vault, Doppler, 1Password': /hv[sbr]\.[\w-]{24,}|dp\.(?:pt|st|ct|sa)\.[\w.-]{40,}|ops_eyJ[\w+/=-]{40,}/,
  'Hosting services':
    /do[opr]_v1_[0-9a-f]{64,}|(?:sbp_|nfp_|vc[piark]_|cf(?:k|ut|at)_)[A-Za-z0-9]{36,}|sb_secret_[\w-]{20,}/,
  'Linear, Notion, Figma, Atlassian': /(?:lin_api|ntn)_[A-Za-z0-9]{40,}|(?:figd_|ATATT3)[\w=-]{40,}/,
  'Grafana, Sentry, Databricks': /(?:glc|glsa|sntry[su])_[\w+/=]{32,}|dapi[0-9a-f]{32,}/,
  Tailscale: /tskey-[a-z]{3,8}-[A-Za-z0-9-]{20,}/,
  Telegram: /\d{8,10}:AA[\w-]{33,}/,
  age: /AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  JWT: /eyJ[\w-]{8,}(?:\.[\w-]*\.[\w-]+(?:\.[\w-]+\.[\w-]+)?)?/,
}

// A token may follow an escape (\n, %3D) or a colour code, but not stand inside a word or a run of base64.
const START = /(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}|\[[\d;]{0,12}m))/
const TOKEN = new RegExp(
  `${START.source}(?:${Object.values(FORMATS)
    .map(({ source }) => source)
    .join('|')})`,
  'g',
)

const BASE64_BEFORE = /[A-Za-z0-9+/]{40}[+/]$/

/** Tokens that their prefix gives away, wherever they stand. */
export function findVendorTokens(text: string): Span[] {
  return matchesOf(TOKEN, text)
    .filter(({ 0: token }) => !token.startsWith('eyJ') || token.includes('.'))
    .filter(({ index }) => !BASE64_BEFORE.test(text.slice(Math.max(0, index - 41), index)))
    .map((match) => endOfMatch(match, match[0]))
}
