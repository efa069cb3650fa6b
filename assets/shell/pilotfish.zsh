# Pilotfish's hooks for zsh, loaded before the user's files, or into a shell that is already running.
# The marks are described in docs/shell-integration.md.

typeset -g __pilotfish_nonce=$(<$PILOTFISH_MAILBOX/nonce)
typeset -g __pilotfish_mailbox=$PILOTFISH_MAILBOX __pilotfish_scripts=${${(%):-%x}:h}
typeset -g __pilotfish_request=$PILOTFISH_MAILBOX/line __pilotfish_run=$PILOTFISH_MAILBOX/run
typeset -g __pilotfish_input=$'%{\e]7437;'$__pilotfish_nonce$';input\a%}'
typeset -g __pilotfish_continuation=$'%{\e]7437;'$__pilotfish_nonce$';continuation\a%}'
typeset -ga __pilotfish_typed_ahead=("${${(%):-%x}:h}/typed-ahead.sh" "$PILOTFISH_MAILBOX/typed-ahead")
typeset -gi __pilotfish_prompt_reported=0 __pilotfish_confined=${+PILOTFISH_CONFINED}
unset PILOTFISH_MAILBOX PILOTFISH_CONFINED __pilotfish_late

builtin source -- "${${(%):-%x}:h}/isolate.zsh"
builtin source -- "${${(%):-%x}:h}/nested/follow.zsh"

# A guest has no way to Pilotfish but the terminal, and keeps these scripts in its mailbox.
__pilotfish_is_guest() {
  [[ $__pilotfish_scripts == "$__pilotfish_mailbox" ]]
}

# Usage: __pilotfish_mark KIND [FIELD...]
# It writes to the terminal by name, because an instant prompt redirects standard output during start-up.
__pilotfish_mark() {
  emulate -L zsh -o no_xtrace
  local -a fields=("${@//\\/\\\\}")
  fields=("${(@)fields//;/\\s}")
  fields=("${(@)fields//$'\n'/\\n}")
  fields=("${(@)fields//$'\r'/\\r}")
  fields=("${(@)fields//$'\t'/\\t}")
  fields=("${(@)fields//$'\a'/\\a}")
  fields=("${(@)fields//$'\e'/\\e}")
  local mark=$'\e]7437;'"$__pilotfish_nonce;${(j:;:)fields}"$'\a'
  if __pilotfish_is_guest && [[ -e $__pilotfish_mailbox/client ]]; then
    : "$(builtin printf %s $mark | /bin/sh $__pilotfish_scripts/guest/tmux.sh $1 2>/dev/null)"
  else
    builtin printf %s $mark >/dev/tty
  fi
}

# The prompts carry marks only while they are shown, so themes, commands and child processes never see the nonce.
__pilotfish_unmark_prompts() {
  emulate -L zsh -o no_xtrace
  PS1=${PS1//$__pilotfish_input} PS2=${PS2//$__pilotfish_continuation}
}

__pilotfish_start() {
  emulate -L zsh -o no_xtrace
  __pilotfish_unmark_prompts
  # $1 is the line as typed, but only while history is active.
  __pilotfish_mark start "${1:-$3}"
  __pilotfish_prompt_reported=0
  __pilotfish_stand_in "$3"
  # A sourced file may clear the hook lists. This is not done after every command, because it resets $pipestatus.
  if [[ $3 == (source|.)' '* ]]; then sched +0 __pilotfish_recover; fi
}

# The first precmd hook: what later ones print is not the command's output. zsh gives each hook the command's own $?.
__pilotfish_end() {
  __pilotfish_mark end $?
  __pilotfish_take_back
  __pilotfish_stand_down
  __pilotfish_unmark_prompts
}

# The shell that a guest returns to may have no hooks to say so.
__pilotfish_exit() {
  local -i exit_code=$?
  if (( ! ZSH_SUBSHELL )); then { __pilotfish_mark exit $exit_code $$ } 2>/dev/null; fi
}

# The last precmd hook: it comes after whatever rewrites the prompt.
__pilotfish_prompt() {
  if [[ -o prompt_percent ]]; then
    __pilotfish_unmark_prompts
    # A lone % at the end would swallow the start of the mark.
    if [[ $PS1 == *[^%]% || $PS1 == % ]]; then PS1=${PS1%\%}; fi
    PS1+=$__pilotfish_input PS2+=$__pilotfish_continuation
  fi
  if [[ -o auto_cd ]]; then __pilotfish_report_prompt / ${cdpath[@]/#//}; else __pilotfish_report_prompt; fi
}

__pilotfish_recover() {
  local -i exit_code=$?
  if (( ! __pilotfish_prompt_reported )); then
    __pilotfish_mark end $exit_code
    __pilotfish_prompt
  fi
  return exit_code
}

# Usage: __pilotfish_report_prompt [NAME...]
__pilotfish_report_prompt() {
  emulate -L zsh -o no_xtrace
  local editor=off
  if [[ -o zle ]]; then editor=on; fi
  __pilotfish_mark prompt ${(%):-%j} "$PWD" zsh $$ $editor
  # A name in lower case could never be taken for a question.
  local -a names=($@ ${(k)aliases[(I)[^a-z_]*]} ${(k)functions[(I)[^a-z_]*]} ${(k)galiases} '*.'${(k)^saliases})
  if __pilotfish_is_guest; then names+=(${(k)commands[(I)[^a-z_]*]}); fi
  __pilotfish_mark names "$PATH" "${(F)names}" "$HISTFILE"
  if [[ -e $__pilotfish_typed_ahead[2] ]]; then : "$(/bin/sh $__pilotfish_typed_ahead)"; fi
  __pilotfish_prompt_reported=1
  __pilotfish_keep_hooks
}

# Plugins add hooks around ours, and a file that is sourced again may clear the lists or the key maps.
__pilotfish_keep_hooks() {
  emulate -L zsh -o no_xtrace
  typeset -ga precmd_functions=(__pilotfish_end ${precmd_functions:#__pilotfish_*} __pilotfish_prompt)
  typeset -ga preexec_functions=(__pilotfish_start ${preexec_functions:#__pilotfish_*})
  typeset -ga zshaddhistory_functions=(${zshaddhistory_functions:#__pilotfish_*} __pilotfish_filter_history)
  if __pilotfish_is_guest; then typeset -ga zshexit_functions=(${zshexit_functions:#__pilotfish_*} __pilotfish_exit); fi
  [[ -o zle ]] || return 0
  if ! zle -l __pilotfish_exchange_line; then __pilotfish_add_widgets; fi
  local keymap
  for keymap in main emacs viins vicmd; do bindkey -M $keymap '\e[24;8~' __pilotfish_exchange_line; done
}

# Some themes insist on the last precmd hook, as powerlevel10k does, and replace the prompt that we marked.
__pilotfish_line_init() {
  emulate -L zsh -o no_xtrace
  if [[ $CONTEXT == start && $PS1 != *$__pilotfish_input && -z $BUFFER ]]; then __pilotfish_mark input; fi
}

# Reports the line being edited, and replaces it with the one in the request: a cursor position, a newline, the text.
# A request of ? leaves the line as it is.
__pilotfish_exchange_line() {
  emulate -L zsh -o no_xtrace
  if __pilotfish_is_guest; then : "$(/bin/sh $__pilotfish_scripts/guest/fetch.sh 2>/dev/null)"; fi
  [[ -s $__pilotfish_request ]] || return 0
  local request keymap=emacs
  IFS= read -r -u 0 -d '' request <$__pilotfish_request
  if [[ $KEYMAP == vicmd ]]; then
    keymap=vi-command
  elif [[ $request == '?' && $(bindkey -lL main) == *viins* ]]; then
    keymap=vi-insert
  fi
  __pilotfish_mark line $CURSOR "$BUFFER" $keymap
  [[ $request != '?' ]] || return 0
  BUFFER=${request#*$'\n'} POSTDISPLAY=
  CURSOR=${request%%$'\n'*}
}

# A line that a hook merely rejects lingers under the Up key. In a history of its own, it is gone at once.
__pilotfish_filter_history() {
  if [[ $1 == *'$__pilotfish_run'* ]]; then fc -p; fi
  return 0
}

# With the user's err_exit or err_return, a harmless failure inside add-zle-hook-widget would end the shell.
__pilotfish_add_widgets() {
  emulate -L zsh -o no_xtrace
  zle -N __pilotfish_exchange_line
  autoload -Uz add-zle-hook-widget
  add-zle-hook-widget line-init __pilotfish_line_init || :
}

__pilotfish_install() {
  # A sandbox cannot write the user's history, and zsh would say so after every command.
  if (( __pilotfish_confined )); then unset HISTFILE; fi
  # What add-zle-hook-widget defines fails at every prompt after `emulate sh`, unless it keeps zsh's own options.
  if [[ -o sh_glob ]]; then emulate zsh -c 'autoload -Uz add-zle-hook-widget'; fi
  __pilotfish_prompt
}

# A scheduled event runs just before the first prompt: after all of the user's files, and after their precmd hooks.
zmodload zsh/sched && sched +0 __pilotfish_install
