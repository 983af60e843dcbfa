# Where the development tools are. The other scripts source this file.

tools=$HOME/.cache/nestjar-tools

# Prints the home of JDK $1, or fails. The tests look in the same places.
jdk_home() {
  local variable=JAVA$1_HOME home
  for home in "${!variable:-}" "${JAVA_HOME:-}" /usr/lib/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "$tools"/*/lib/jvm; do
    if [[ -x $home/bin/javac ]] && grep -qsE "^JAVA_VERSION=\"$1[.\"]" "$home/release"; then
      echo "$home"
      return
    fi
  done
  return 1
}

# Prints the path of a JDK tool from the newest JDK, which reads every source's syntax.
newest_jdk_tool() {
  local home
  if home=$(jdk_home 25 || jdk_home 21 || jdk_home 17); then
    echo "$home/bin/$1"
  else
    echo "$1"
  fi
}
