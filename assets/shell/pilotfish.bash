# Pilotfish's hooks for bash. bash reads this file as $ENV, in POSIX mode, in place of its own start-up files. In a
# shell that is already running, it is sourced with __pilotfish_late set. The marks are described in docs/shell-integration.md.

# Become an ordinary shell again. Leaving POSIX mode does not undo all that entering it did.
if [[ -z ${__pilotfish_late-} ]]; then
  builtin set +o posix
  builtin shopt -u inherit_errexit 2>/dev/null
  if [[ $HISTFILE == ~/.sh_history ]]; then HISTFILE=~/.bash_history; fi
  if [[ $MAILCHECK == 600 ]]; then MAILCHECK=60; fi
  if [[ -n ${PILOTFISH_USER_ENV+set} ]]; then ENV=$PILOTFISH_USER_ENV; else builtin unset ENV; fi
fi

__pilotfish_mailbox=$PILOTFISH_MAILBOX __pilotfish_scripts=${BASH_SOURCE%/*}
__pilotfish_request=$PILOTFISH_MAILBOX/line
__pilotfish_run=$PILOTFISH_MAILBOX/run
__pilotfish_typed_ahead=("${BASH_SOURCE%/*}/typed-ahead.sh" "$PILOTFISH_MAILBOX/typed-ahead")
IFS= builtin read -r __pilotfish_nonce <"$PILOTFISH_MAILBOX/nonce"
__pilotfish_confined=${PILOTFISH_CONFINED-}
builtin unset PILOTFISH_MAILBOX PILOTFISH_USER_ENV PILOTFISH_CONFINED PILOTFISH_HOOKS

# The functions come before the user's files, so that no alias of theirs is expanded inside them.

builtin source "${BASH_SOURCE%/*}/isolate.bash"
builtin source "${BASH_SOURCE%/*}/nested/follow.bash"

# A guest has no way to Pilotfish but the terminal, and keeps these scripts in its mailbox.
__pilotfish_is_guest() {
  [[ $__pilotfish_scripts == "$__pilotfish_mailbox" ]]
}

# Usage: __pilotfish_mark KIND [FIELD...]
__pilotfish_mark() {
  local field body=
  for field; do
    field=${field//\\/\\\\}
    field=${field//;/\\s}
    field=${field//$'\n'/\\n}
    field=${field//$'\r'/\\r}
    field=${field//$'\t'/\\t}
    field=${field//$'\a'/\\a}
    body+=";${field//$'\e'/\\e}"
  done
  builtin printf -v body '\e]7437;%s%s\a' "$__pilotfish_nonce" "$body"
  if __pilotfish_is_guest && [[ -e $__pilotfish_mailbox/client ]]; then
    : "$(builtin printf %s "$body" | /bin/sh "$__pilotfish_scripts/guest/tmux.sh" "$1")"
  else
    builtin printf %s "$body"
  fi
}

# Runs in a subshell, from PS0. History is the only place that holds the line as it was typed.
__pilotfish_start() {
  local entry text= pattern='^ *[0-9]+[* ] (.*)$'
  entry=$(HISTTIMEFORMAT= builtin history 1)
  if [[ $entry != "$__pilotfish_last_entry" && $entry =~ $pattern ]]; then text=${BASH_REMATCH[1]}; fi
  __pilotfish_mark start "$text"
}

# Themes rewrite the prompts, so they are marked again each time. They name variables instead of holding the nonce,
# because an exported prompt would hand it to every child process.
__pilotfish_mark_prompts() {
  local start='$({ __pilotfish_start; } 2>/dev/null)' alert='$({ __pilotfish_alert; } 2>/dev/null)'
  local input='${__pilotfish_input-}' continuation='${__pilotfish_continuation-}'
  if ! builtin shopt -q promptvars; then
    start="\\e]7437;$__pilotfish_nonce;start\\a" alert=
    input="\\[\\e]7437;$__pilotfish_nonce;input\\a\\]"
    continuation="\\[\\e]7437;$__pilotfish_nonce;continuation\\a\\]"
  fi
  local mark ps0=${PS0-} ps1=${PS1-} ps2=${PS2-}
  for mark in "${__pilotfish_prompt_marks[@]}"; do
    ps0=${ps0//"$mark"/} ps1=${ps1//"$mark"/} ps2=${ps2//"$mark"/}
  done
  PS0=$start$ps0$alert PS1=$ps1$input PS2=$ps2$continuation
  __pilotfish_prompt_marks=("$start" "$alert" "$input" "$continuation")
}

# Our hook goes last, after whatever rewrites the prompt. From 5.1 it is an array element of its own: each element is
# given the command's own $? and PIPESTATUS, and `PROMPT_COMMAND=…` in a file that is sourced again leaves it in place.
__pilotfish_keep_last() {
  local hook='{ __pilotfish_prompt "$?" "$(builtin trap -p DEBUG)"; } 2>/dev/null'
  if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
    local element others=()
    for element in "${PROMPT_COMMAND[@]}"; do
      if [[ $element != "$hook" ]]; then others+=("$element"); fi
    done
    PROMPT_COMMAND=("${others[@]:-}" "$hook")
  else
    # In one string, the status must be saved before the user's commands overwrite it.
    local first=$'__pilotfish_save_status\n' last=$'\n'${hook/'$?'/'$__pilotfish_status'}
    local theirs=${PROMPT_COMMAND-}
    theirs=${theirs//"$first"/}
    PROMPT_COMMAND=$first${theirs//"$last"/}$last
    # A child shell would get calls to functions that it does not have.
    builtin export -n PROMPT_COMMAND
  fi
}

# Runs when a sourced file ends, since that may have replaced the whole of PROMPT_COMMAND.
__pilotfish_recover() {
  if [[ ${PROMPT_COMMAND[*]-} != *__pilotfish_prompt* ]]; then __pilotfish_keep_last; fi
}

# The shell that a guest returns to may have no hooks to say so.
__pilotfish_exit() {
  local exit_code=$?
  __pilotfish_mark exit "$exit_code" $$ >/dev/tty
  return "$exit_code"
}

# Usage: __pilotfish_trap FUNCTION SIGNAL "$(trap -p SIGNAL)". The user's own trap stays, and runs after ours.
__pilotfish_trap() {
  local hook="{ $1; } 2>/dev/null" signal=$2
  if [[ $3 == *"$1"* ]]; then return 0; fi
  builtin eval "builtin set -- $3"
  builtin trap -- "$hook${3:+$'\n'$3}" "$signal"
}

__pilotfish_save_status() {
  __pilotfish_status=$?
  builtin export -n __pilotfish_status
  return "$__pilotfish_status"
}

# A DEBUG trap would take our hooks for the user's next command, and start its timer or set its title too early.
# $1 is the output of `trap -p DEBUG`, which a function cannot get for itself.
__pilotfish_hide_from_debug_trap() {
  if [[ -z $1 || $1 == *__pilotfish_* ]]; then return 0; fi
  builtin eval "builtin set -- $1"
  builtin trap -- "case \$BASH_COMMAND in __pilotfish_*) ;; *) $3"$'\n;; esac' DEBUG
}

# Runs in a subshell. A name in lower case could never be taken for a question.
__pilotfish_names() {
  builtin shopt -u nocasematch
  builtin compgen -a -A function -X '[[:lower:]_]*' || :
  if __pilotfish_is_guest; then builtin compgen -c -X '[[:lower:]_]*' || :; fi
  if builtin shopt -q autocd; then builtin echo /; fi
}

__pilotfish_prompt() {
  local jobs='\j' options=$- editor=off
  # Under `set -a`, all that is assigned here would go to every child process.
  builtin set +a
  __pilotfish_mark end "$1" >/dev/tty
  if [[ -o emacs || -o vi ]]; then editor=on; fi
  __pilotfish_mark prompt "${jobs@P}" "$PWD" bash $$ "$editor" >/dev/tty
  __pilotfish_mark names "$PATH" "$(__pilotfish_names)" "${HISTFILE-}" >/dev/tty
  if [[ -e ${__pilotfish_typed_ahead[1]} ]]; then : "$(/bin/sh "${__pilotfish_typed_ahead[@]}")"; fi
  __pilotfish_last_entry=$(HISTTIMEFORMAT= builtin history 1)
  __pilotfish_unhide_history
  __pilotfish_stand_down
  __pilotfish_hide_from_debug_trap "$2"
  __pilotfish_mark_prompts
  __pilotfish_keep_last
  if [[ $options == *a* ]]; then builtin set -a; fi
  # bash-preexec expects its own hook to be the last one.
  if builtin declare -F __bp_interactive_mode >/dev/null; then __bp_interactive_mode; fi
}

# Reports the line being edited, and replaces it with the one in the request: a cursor position, a newline, the text.
# A request of ? leaves the line as it is.
__pilotfish_exchange_line() {
  local request= keymap=emacs
  if __pilotfish_is_guest; then : "$(/bin/sh "$__pilotfish_scripts/guest/fetch.sh")"; fi
  if [[ ! -s $__pilotfish_request ]]; then return 0; fi
  IFS= builtin read -r -d '' request <"$__pilotfish_request" || :
  if [[ -o vi && $request == '?' ]]; then
    if [[ $(builtin bind -v) == *'set keymap vi-insert'* ]]; then keymap=vi-insert; else keymap=vi-command; fi
  fi
  __pilotfish_mark line "$READLINE_POINT" "$READLINE_LINE" "$keymap" >/dev/tty
  if [[ $request == '?' ]]; then return 0; fi
  READLINE_LINE=${request#*$'\n'}
  READLINE_POINT=${request%%$'\n'*}
  if [[ $READLINE_LINE == *'$__pilotfish_run'* ]]; then __pilotfish_hide_history; fi
}

__pilotfish_hide_history() {
  if [[ ${HISTIGNORE-} != *__pilotfish_run* ]]; then HISTIGNORE="*__pilotfish_run*${HISTIGNORE+:$HISTIGNORE}"; fi
}

__pilotfish_unhide_history() {
  case ${HISTIGNORE-} in
    '*__pilotfish_run*') builtin unset HISTIGNORE ;;
    '*__pilotfish_run*:'*) HISTIGNORE=${HISTIGNORE#*:} ;;
  esac
}

__pilotfish_install() {
  # A sandbox cannot write the user's history, and `history -a` would say so at every prompt.
  if [[ -n $__pilotfish_confined ]]; then HISTFILE=/dev/null; fi
  if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then
    __pilotfish_mark unsupported
    return 0
  fi
  local keymap
  for keymap in emacs vi-insert vi-command; do
    builtin bind -m "$keymap" -x '"\e[24;8~": __pilotfish_exchange_line 2>/dev/null'
  done
  # readline asks for bracketed paste in this key map too, but would take the paste for keys and run its lines.
  builtin bind -m vi-command '"\e[200~": bracketed-paste-begin'
  __pilotfish_hide_from_debug_trap "$1"
  __pilotfish_keep_last
  if [[ -z $(builtin trap -p URG) ]]; then
    builtin trap -- '{ __pilotfish_stand_in "$(builtin trap -p DEBUG)" "$_"; } 2>/dev/null' URG
  fi
  if __pilotfish_is_guest; then __pilotfish_trap __pilotfish_exit EXIT "$(builtin trap -p EXIT)"; fi
  __pilotfish_trap __pilotfish_recover RETURN "$2"
}

builtin declare -a __pilotfish_prompt_marks
# \1 and \2 tell readline that the mark takes no room.
__pilotfish_input=$'\1\e]7437;'$__pilotfish_nonce$';input\a\2'
__pilotfish_continuation=$'\1\e]7437;'$__pilotfish_nonce$';continuation\a\2'

# The user's files, in bash's own order, outside any function so that `declare` in them stays global.
# With no profile at all, a login shell would read nothing of the user's, which nobody who has a .bashrc wants.
if [[ -n ${__pilotfish_late-} ]]; then
  builtin unset __pilotfish_late
elif builtin shopt -q login_shell; then
  if [[ -r /etc/profile ]]; then builtin source /etc/profile; fi
  if [[ -r ~/.bash_profile ]]; then
    builtin source ~/.bash_profile
  elif [[ -r ~/.bash_login ]]; then
    builtin source ~/.bash_login
  elif [[ -r ~/.profile ]]; then
    builtin source ~/.profile
  elif [[ -r ~/.bashrc ]]; then
    builtin source ~/.bashrc
  fi
else
  if [[ -r /etc/bash.bashrc ]]; then builtin source /etc/bash.bashrc; fi
  if [[ -r ~/.bashrc ]]; then builtin source ~/.bashrc; fi
fi

__pilotfish_install "$(builtin trap -p DEBUG)" "$(builtin trap -p RETURN)" 2>/dev/null
