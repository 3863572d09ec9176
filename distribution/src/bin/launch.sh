# shellcheck shell=sh
# What the launchers of a checkout and of the archive share.

fail() {
  echo "detent: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "Cannot find $java. Install Java 17 or later, or set JAVA_HOME to it."
brief=
classes=

# Most commands are over before the optimising compiler would repay the time that it takes. $@ is Detent's command line.
tune_if_brief() {
  case ${1-} in
    # These run on, move data in bulk, or hash passwords.
    start | bridge | bench | trigger-monitor | export | import | backup | restore | verify | init | user) return 0 ;;
    send | receive | browse)
      for word; do
        case $word in -n* | --count* | --file* | --all | --follow) return 0 ;; esac
      done
      ;;
  esac
  # Where its file of counters does not fit, the JVM would complain on standard output.
  brief='-XX:TieredStopAtLevel=1 -XX:-UsePerfData'
}

# Prints a number that changes when any of the files $@ is moved or replaced, also by an older one.
fingerprint() {
  # The second form is BSD's.
  sum=$({ stat -Lc '%n %s %Y' -- "$@" || stat -Lf '%N %z %m' -- "$@"; } 2>/dev/null | cksum) || true
  echo "${sum%% *}"
}

# The JVM runs what is in an archive unchecked, so only this user or root may have written it.
is_trusted() {
  [ -n "$(find "$1" -prune -type f \( -user "$(id -u)" -o -user 0 \) ! -perm -020 ! -perm -002 2>/dev/null)" ]
}

# An engine on the same disk must not lose its last room to an archive.
has_room() {
  [ "$(df -Pk . | awk 'END { print $(NF - 2) }')" -gt 262144 ]
}

# Has the JVM $jvm write $archive. The arguments are Java's.
write_archive() (
  cd "${archive%/*}" && has_room || exit
  umask 022
  # An empty archive tells other commands not to try. It stays if this JVM cannot write one.
  (set -C && : >"$archive") || exit
  scratch=$(mktemp -d "$archive.XXXXXX") || exit
  trap 'rm -rf "$scratch"' EXIT
  trap 'rm -f "$archive"; exit 1' HUP INT TERM
  # One more is kept, for those who use two JVMs.
  # shellcheck disable=SC2012
  ls -t detent-*.jsa | tail -n +3 | while read -r old; do rm -f "$old"; done
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  cd "$scratch" &&
    "$jvm" -XX:TieredStopAtLevel=1 -XX:ArchiveClassesAtExit=classes "$@" rehearse data &&
    chmod 444 classes && sync classes && mv -f classes "$archive"
)

# Sets $classes to an archive of the parsed and verified classes that commands load, from which they start sooner. $1 is
# the name of Detent's command, $2 the server's jar, beside which the archive is kept, $3 the folder of the other jars,
# and the rest are Java's arguments.
share_classes() {
  case "${JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" in
    *-Xshare* | *-XX:*Archive* | *-XX:AOT*) return 0 ;;
  esac
  name=$1 folder=${2%/*} jvm=$(readlink -f -- "$(command -v "$java")")
  archive=$folder/detent-$(fingerprint "$jvm" "$2" "$3"/*.jar).jsa
  shift 3
  # An engine's start never waits for this, and nobody leaves a file in another user's folder.
  # shellcheck disable=SC3067
  if [ ! -e "$archive" ] && [ "$name" != start ] && [ -O "$folder" ] && [ -w "$folder" ]; then
    write_archive "$@" </dev/null >/dev/null 2>&1 || true
  fi
  if [ -s "$archive" ] && [ -r "$archive" ] && is_trusted "$archive"; then classes=$archive; fi
}

# Replaces the shell with a JVM. The arguments are Java's.
launch() {
  # In the C locale Java would turn all but the ASCII in its arguments into question marks.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

  # Java cannot tell whether one stream alone is a terminal.
  terminal=false errors=false interactive=false
  if [ -t 1 ]; then terminal=true; fi
  if [ -t 2 ]; then errors=true; fi
  if [ -t 0 ] && [ -t 1 ]; then interactive=true; fi

  set -f # JAVA_OPTS is split into words, but not matched against file names.
  # A JVM whose options rule the archive out does without, and need not say so.
  # shellcheck disable=SC2086
  exec "$java" "-Ddetent.launcher=$0" "-Ddetent.terminal=$terminal" "-Ddetent.terminal.errors=$errors" \
    "-Ddetent.interactive=$interactive" $brief ${classes:+"-XX:SharedArchiveFile=$classes" "-Xlog:cds*=off"} \
    ${JAVA_OPTS-} "$@"
}
