# What the archive's script shares with those of a checkout. OVDSL_JAVA_OPTS adds JVM options.
shopt -s nullglob

jvm=(--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:-UsePerfData)

# In the C locale the JVM cannot open files whose names are not ASCII.
case $OSTYPE:${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in linux*:C | linux*:POSIX) export LC_ALL=C.UTF-8 ;; esac

fail() {
  echo "ovdsl: $1" >&2
  exit "${2:-1}"
}

# Sets $jdk if the folder $1 holds Java 25 or later, with the program $2.
try_jdk() {
  local line
  [[ -x $1/bin/$2 && -r $1/release ]] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25)); then
      jdk=$1
      return 0
    fi
  done <"$1/release"
  return 1
}

# Sets $jdk to a Java that has the program $1: java to run, javac to build.
find_jdk() {
  local folder
  for folder in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/*; do
    try_jdk "$folder" "$1" && return
  done
  while IFS= read -r folder; do
    folder=$(readlink -f "$folder")
    try_jdk "${folder%/bin/java}" "$1" && return
  done < <(type -aP java)
  fail "JDK 25 or later was not found. Install one, or name its folder in JAVA_HOME."
}

# Sets $jars to the class path of the jars in the folder $1.
list_jars() {
  local IFS=: files=("$1"/*.jar)
  jars=${files[*]}
}

# Records in the file $1 the JVM's ahead-of-time cache for $jars, which shortens every start. Runs work without it.
train() (
  scratch=$(mktemp -d "$1.XXXXXX") || exit
  trap 'cd / && rm -rf "$scratch"' EXIT
  cd "$scratch" &&
    "$jdk/bin/java" "${jvm[@]}" -XX:AOTMode=record -XX:AOTConfiguration=start.conf -cp "$jars" dev.ovdsl.cli.Training &&
    "$jdk/bin/java" "${jvm[@]}" -XX:AOTMode=create -XX:AOTConfiguration=start.conf -XX:AOTCache=start.aot -cp "$jars" &&
    mv -f start.aot "$1"
)

# Becomes Java on $jars, with the cache $1 if there is one. The rest are the main class and its arguments.
launch() {
  if [[ -s $1 ]]; then jvm+=("-XX:AOTCache=$1" '-Xlog:aot*=off,cds*=off'); fi
  set -f
  # shellcheck disable=SC2086 # the options are meant to split
  exec "$jdk/bin/java" "${jvm[@]}" ${OVDSL_JAVA_OPTS:-} -cp "$jars" "${@:2}"
}
