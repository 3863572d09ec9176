# shellcheck shell=sh
# What the launchers of a checkout and of the archive share.

fail() {
  echo "detent: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "Cannot find $java. Install Java 17 or later, or set JAVA_HOME to it."
compiler=
classes=

# Most commands are over before the optimising compiler would repay the time that it takes. $@ is Detent's command line.
choose_compiler() {
  case ${1-} in
    # These run on, move data in bulk, or hash passwords.
    start | bridge | bench | trigger-monitor | export | import | backup | restore | verify | init | user) return 0 ;;
    send | receive | browse)
      for word; do
        case $word in -n* | --count* | --file* | --all | --follow) return 0 ;; esac
      done
      ;;
  esac
  compiler=-XX:TieredStopAtLevel=1
}

archive_is_current() {
  # shellcheck disable=SC3013
  [ -r "$archive.for" ] && read -r made_for <"$archive.for" && [ "$made_for" = "$jvm $jar" ] &&
    ! [ "$jar" -nt "$archive.for" ] && ! [ "$jvm" -nt "$archive.for" ]
}

# A JVM that cannot write an archive leaves an empty one, so that it is not asked again.
write_archive() (
  # Of two commands started together, one writes and the other waits.
  exec 9<"$jar"
  if command -v flock >/dev/null; then flock 9; fi
  if archive_is_current; then exit 0; fi
  scratch=$(mktemp -d "$archive.XXXXXX") || exit
  trap 'rm -rf "$scratch"' EXIT
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  "$java" -XX:TieredStopAtLevel=1 "-XX:ArchiveClassesAtExit=$scratch/classes" "$@" rehearse "$scratch/data" ||
    rm -f "$scratch/classes"
  [ -f "$scratch/classes" ] || : >"$scratch/classes"
  mv -f "$scratch/classes" "$archive" && printf '%s\n' "$jvm $jar" >"$archive.for"
)

# Sets $classes to an archive of the parsed and verified classes that commands load, from which they start sooner. $1 is
# the name of Detent's command, $2 the jar beside which the archive is kept, and the rest are Java's arguments.
share_classes() {
  case ${JAVA_OPTS-} in *-Xshare* | *-XX:*Archive* | *-XX:AOT*) return 0 ;; esac
  name=$1 jar=$2 archive=${2%/*}/detent.jsa jvm=$(readlink -f -- "$(command -v "$java")")
  shift 2
  # An engine's start never waits for this.
  if ! archive_is_current && [ "$name" != start ] && [ -w "${jar%/*}" ]; then
    write_archive "$@" </dev/null >/dev/null 2>&1 || true
  fi
  if archive_is_current && [ -r "$archive" ] && [ -s "$archive" ]; then classes=$archive; fi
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
    "-Ddetent.interactive=$interactive" $compiler ${classes:+"-XX:SharedArchiveFile=$classes" "-Xlog:cds*=off"} \
    ${JAVA_OPTS-} "$@"
}
