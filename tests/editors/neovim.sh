#!/bin/sh
# neovim.sh EDITORS-FOLDER: runs neovim.lua in headless Neovim, set up as docs/editors.md says, in
# a folder of its own. `cplusc` must be on the PATH.
set -eu

script=$(realpath "$(dirname "$0")/neovim.lua")
runtime=$(realpath "$1/vim")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
echo 'vim.opt.runtimepath:append(os.getenv("RUNTIME"))' >init.lua
export RUNTIME="$runtime" SCRIPT="$script" HOME="$work"
unset XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME XDG_STATE_HOME
nvim --headless -n -i NONE -u init.lua -c 'lua dofile(os.getenv("SCRIPT"))' -c cquit
