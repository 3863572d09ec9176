# shellcheck shell=sh
# What the launchers of a checkout and of the archive share.

fail() {
  echo "detent: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "Cannot find $java. Install Java 17 or later, or set JAVA_HOME to it."

# Replaces the shell with a JVM. $1 is the name of Detent's command, and the rest are Java's arguments.
launch() {
  # These two are over before the optimising compiler would repay the time that it takes.
  case $1 in mqsc | dump) compiler=-XX:TieredStopAtLevel=1 ;; *) compiler= ;; esac
  shift

  # In the C locale Java would turn all but the ASCII in its arguments into question marks.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

  # Java cannot tell whether one stream alone is a terminal.
  terminal=false errors=false interactive=false
  if [ -t 1 ]; then terminal=true; fi
  if [ -t 2 ]; then errors=true; fi
  if [ -t 0 ] && [ -t 1 ]; then interactive=true; fi

  set -f # JAVA_OPTS is split into words, but not matched against file names.
  # shellcheck disable=SC2086
  exec "$java" "-Ddetent.launcher=$0" "-Ddetent.terminal=$terminal" "-Ddetent.terminal.errors=$errors" \
    "-Ddetent.interactive=$interactive" $compiler ${JAVA_OPTS-} "$@"
}
