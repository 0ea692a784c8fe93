#!/bin/sh
# Opens Sandtable's window. This may be linked to from anywhere.
here=$(dirname "$(readlink -f "$0")")
if [ ! -f /etc/fonts/fonts.conf ] && [ -z "${FONTCONFIG_FILE:-}" ]; then
    export FONTCONFIG_FILE="$here/share/fonts/fonts.conf"
fi
# The archive draws through X11, which Wayland desktops also offer, and the desktop's own Qt plugins would not fit it.
case ${QT_QPA_PLATFORM:-} in wayland*) unset QT_QPA_PLATFORM ;; esac
unset QT_PLUGIN_PATH QT_QPA_PLATFORMTHEME
exec "$here/bin/sandtable" "$@"
