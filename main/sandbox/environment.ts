import { hasSecret } from '../redaction/redaction'
import { strengthOf } from '../redaction/secret-values'

/** A folder's name may look like a secret, and the shell cannot start without these. */
const NEEDED = /^(PATH|HOME|PWD|(PILOTFISH_USER_)?(ENV|ZDOTDIR)|PILOTFISH_MAILBOX)$/
const SECRET = /SECRET|PASSW|CREDENTIAL|(^|_)(TOKEN|COOKIE|DSN|WEBHOOK)(_|$)|^(AWS|AZURE|OP|BW|VAULT)_/i
const LEADS_TO_A_SERVICE =
  /_SOCK(ET)?$|ASKPASS|^(SSH|DBUS|GPG|GNOME_KEYRING|DOCKER|VSCODE)_|^((WAYLAND_)?DISPLAY|XAUTHORITY|KRB5CCNAME|CONTAINER_HOST|SESSION_MANAGER|SWAYSOCK|I3SOCK|NVIM)$/
/** These would send git to another repository, or hand it settings such as an Authorization header. */
const STEERS_GIT =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|(ALTERNATE_)?OBJECT_DIRECTOR\w+|CONFIG_(COUNT|KEY_\d+|VALUE_\d+|PARAMETERS))$/

/** What a confined program gets of an environment. `temp` is its private temporary folder. */
export function confinedEnvironment(env: Record<string, string>, temp: string): Record<string, string> {
  const kept = Object.entries(env).filter(([name, value]) => NEEDED.test(name) || !isWithheld(name, value))
  // zsh puts here-documents under TMPPREFIX, and ignores TMPDIR.
  return { ...Object.fromEntries(kept), TMPDIR: temp, TMP: temp, TEMP: temp, TMPPREFIX: `${temp}/zsh` }
}

function isWithheld(name: string, value: string): boolean {
  if ([SECRET, LEADS_TO_A_SERVICE, STEERS_GIT].some((pattern) => pattern.test(name))) return true
  return strengthOf(name) !== undefined || hasSecret(`${name}=${value}`)
}
