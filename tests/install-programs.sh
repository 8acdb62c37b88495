#!/bin/sh
# Installs the programs and fonts that the tests use, unless they are there already.
set -eu
PATH="$PATH:/usr/sbin"
has() { command -v "$1" >/dev/null; }

wanted=""
has nginx || wanted="nginx-light"
has firefox-esr || has firefox || wanted="$wanted firefox-esr"
if has apt-get; then
    [ -n "$(fc-list :lang=zh-tw 2>/dev/null)" ] || wanted="$wanted fonts-noto-cjk"
    { has WebKitWebDriver && has Xvfb; } || wanted="$wanted webkit2gtk-driver xvfb"
    has pdftotext || wanted="$wanted poppler-utils"
    has pdflatex || wanted="$wanted texlive-latex-base latex-cjk-chinese latex-cjk-chinese-arphic-bsmi00lp"
fi
# Outside Debian, the tests have Playwright fetch a Chromium.
if ! { has chromium || has chromium-browser || has google-chrome; } && grep -qs '^ID=debian' /etc/os-release; then
    wanted="$wanted chromium"
fi
[ -n "$wanted" ] || exit 0

if has apt-get; then
    [ "$(id -u)" = 0 ] && as_root="" || as_root="sudo"
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $wanted
elif has brew; then
    brew install nginx firefox
else
    echo "The tests need nginx and Firefox. Install them, then run them again." >&2
    exit 1
fi
