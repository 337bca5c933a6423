#!/usr/bin/env bash
# Makes the pictures in docs/images from the real window. It needs Xvfb, xdotool and ImageMagick, and idle cores.
# Usage: scripts/capture.sh [PICTURE...]    (default: all of them)
# PROGRAM names the program, by default the debug build. The example's picture needs `cargo build --examples`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=$(realpath "${PROGRAM:-${CARGO_TARGET_DIR:-$root/target}/debug/recoil-range}")
images=$root/docs/images
work=$(mktemp -d)
cd "$work"

Xvfb -displayfd 3 -screen 0 1280x720x24 -fbdir . -nolisten tcp 3>display 2>/dev/null &
server=$!
trap 'kill $server ${window:-} 2>/dev/null; wait; rm -rf "$work"' EXIT
until [ -s display ]; do sleep 0.1; done
DISPLAY=:$(cat display)
export DISPLAY RECOIL_RANGE_HOME=$work/home
unset WAYLAND_DISPLAY

# open QUALITY [ARGS]: opens the range as on a first start, and waits for its first frames.
open() {
    rm -rf home trace.csv && mkdir home
    echo "(format: 1, quality: $1)" >home/settings.ron
    "$program" play --window 1280x720 --seed 12 --trace trace.csv "${@:2}" 2>/dev/null &
    window=$!
    until [ -f trace.csv ] && [ "$(wc -l <trace.csv)" -gt 20 ]; do
        kill -0 $window
        sleep 0.2
    done
    xdotool search --name recoil-range windowfocus --sync
}
click() { xdotool mousemove "$1" "$2" sleep 0.4 click 1 sleep 0.4; }
still() { import -window root "PNG24:$images/$1.png"; }

# The demo's own clip.
picture_animation() {
    open High '#heron-5&demo&distance=15'
    click 1170 28 && click 505 409
    until [ -f home/exports/heron-5-overview.gif ]; do sleep 1; done
    convert home/exports/heron-5-overview.gif -coalesce +dither +remap -fuzz 3% -layers Optimize "$images/side-by-side.gif"
}

picture_views() {
    open High '#akm&demo&distance=15'
    click 1088 28 && xdotool key Escape mousemove 640 40 sleep 3
    still side-by-side
}

picture_range() {
    open High heron-5 --distance 10 --hip
    click 640 300
    xdotool click 3 sleep 1 mousedown 1 sleep 3 mouseup 1 sleep 4 click 3 sleep 1.5
    still range
}

picture_sights() {
    open High heron-5+red-dot+vertical-grip --distance 8
    click 640 300
    xdotool click 1 sleep 1.2 click 1 sleep 0.25
    still sights
}

picture_poster() {
    "$program" poster heron-5 --distance 10 -o poster.png
    convert poster.png -resize 1280x "PNG24:$images/poster.png"
}

picture_gunsmith() {
    open Low akm+compensator+red-dot --distance 50
    click 180 25 && xdotool sleep 12 mousemove 450 640 sleep 0.3
    still gunsmith
}

picture_tracing() {
    open High heron-5 --distance 7 --hip --off spread
    xdotool key h keydown space sleep 3.5 keyup space sleep 6 key F12 sleep 8 key Escape
    click 390 25 && click 1098 25
    xdotool sleep 1 type home/exports/screenshot.png && xdotool key Return sleep 2
    click 484 360 && sleep 2
    click 1140 159 && xdotool type another && xdotool key Return sleep 1
    click 1090 186 && xdotool type 60 && xdotool key Return sleep 0.5
    click 1135 212 && xdotool mousemove 1100 560 sleep 1
    still tracing
}

picture_train() {
    open High heron-5+red-dot
    click 105 25 && click 370 400
    xdotool sleep 1.5 mousedown 1
    for _ in 1 2 3 4 5 6 7; do xdotool mousemove_relative 0 9 sleep 0.09; done
    still train
    xdotool mouseup 1
}

picture_compare() {
    open Low '#akm&vs=m4a1+compensator&vs=mp5&tab=summary&at=10+30+60+100'
    xdotool mousemove 150 700 sleep 8
    still compare
}

picture_learn() {
    open High '#class'
    xdotool mousemove 150 700 key --delay 150 Up Up Up Up Up Up Up Up Up Up Up Up Up Up Up sleep 1
    for _ in 1 2 3; do xdotool key --delay 150 space Right Right Right Right Right sleep 0.5; done
    xdotool key space sleep 1
    still learn
}

# Bevy's standard material is slow without a graphics card.
picture_example() {
    BEVY_ASSET_ROOT=$root "$(dirname "$program")/examples/first_person" 2>/dev/null &
    window=$!
    xdotool search --sync --name first_person sleep 12 windowfocus --sync
    xdotool mousemove 640 360 click 1 sleep 2 mousedown 1 sleep 7 mouseup 1 sleep 4
    import -window root -crop 1040x460+120+0 "PNG24:$images/example.png"
}

(($#)) || set -- animation views range sights poster gunsmith tracing train compare learn example
for picture in "$@"; do
    window=
    "picture_$picture"
    [ -z "$window" ] || { kill "$window" && wait "$window" || true; }
done
