# Sourced by packaging/windows.sh: installs under Wine, uses what was installed, and uninstalls.
# shellcheck shell=bash disable=SC2154 # The folders are named by the script that sources this one.

check_installer() {
    local name='Песочница 砂盤'
    local folder=$WINEPREFIX/drive_c/$name
    # The Linux program is what the other is compared with.
    [ -f "$build/build.ninja" ] || configure -DSANDTABLE_WINDOW=ON
    build_targets sandtable-cli

    rm -rf "$folder"
    # The installer wants its folder last and without quotes, and Wine would quote an argument with a space in it.
    # shellcheck disable=SC2086
    on_a_screen wine "$installer" /S /D=C:\\$name
    diff --recursive --brief --exclude=uninstall.exe "$stage" "$folder"

    python3 -B "$root/tests/packaging/same_results.py" "$build/bin/sandtable-cli" wine "$folder/sandtable-cli.exe"
    # Wine lacks the font that it names for windows, and Qt would then take the first in the alphabet.
    wine reg add 'HKCU\Software\Wine\Fonts\Replacements' /v 'MS Shell Dlg 2' /d 'DejaVu Sans' /f >/dev/null
    # ClearType, as on Windows. With Wine's own smoothing, the thinnest letters vanish.
    wine reg add 'HKCU\Control Panel\Desktop' /v FontSmoothingType /t REG_DWORD /d 2 /f >/dev/null
    rm -f "$work/window.png"
    on_a_screen wine "$folder/sandtable.exe" "C:\\$name\\samples\\night-desk.json" --step 40 --size 1600x970 \
        --screenshot "Z:$work/window.png"
    [ -s "$work/window.png" ]

    echo kept >"$folder/samples/mine.json"
    on_a_screen wine "$folder/uninstall.exe" /S
    diff <(find "$folder" -type f) <(echo "$folder/samples/mine.json")
    echo "It installs, plays as on Linux and uninstalls. Look at $work/window.png."
}

# Waits for whatever the command has started, as the uninstaller goes on in a copy of itself.
on_a_screen() {
    wineserver --wait
    # shellcheck disable=SC2016
    xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' sh -ec '"$@"; wineserver --wait' sh "$@"
}
