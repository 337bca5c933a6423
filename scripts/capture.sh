#!/usr/bin/env bash
# Makes the pictures in docs/images from the real window. It needs Xvfb, xdotool and ImageMagick.
# Usage: scripts/capture.sh [PROGRAM]    (default: the debug build)
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=$(realpath "${1:-${CARGO_TARGET_DIR:-$root/target}/debug/recoil-range}")
images=$root/docs/images
work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"

Xvfb -displayfd 3 -screen 0 1280x720x24 -fbdir . -nolisten tcp 3>display 2>/dev/null &
started+=($!)
until [ -s display ]; do sleep 0.1; done
DISPLAY=:$(cat display)
export DISPLAY RECOIL_RANGE_HOME=$work
unset WAYLAND_DISPLAY
"$program" play akm --seed 12 --trace trace.csv 2>/dev/null &
started+=($!)
until [ -f trace.csv ] && [ "$(wc -l <trace.csv)" -gt 40 ]; do
    kill -0 "${started[1]}"
    sleep 0.2
done
xdotool search --name recoil-range windowfocus --sync

click() { xdotool mousemove "$1" "$2" sleep 0.25 click 1 sleep 0.25; }
still() { sleep 0.6 && import -window root "PNG24:$images/$1.png"; }
# Copying the screen's memory takes almost no time from the renderer.
frame=100
film() {
    for _ in $(seq "$1"); do
        cp Xvfb_screen0 "$((frame++)).xwd"
        sleep 0.09
    done
}

click 640 300
# A glyph is missing for a frame when it is first drawn, so a rehearsal draws them all. Four sprays use up the colours.
xdotool mousedown 1 sleep 3.2 mouseup 1 sleep 4
for _ in 1 2 3; do xdotool click 1 sleep 0.7; done
xdotool key x sleep 1
film 4
xdotool mousedown 1 && film 31 && xdotool mouseup 1
film 12
xdotool key z && film 9
sleep 1.8
xdotool key z sleep 0.2 key c
sleep 0.5 && xdotool mousemove_relative 150 0 sleep 0.3 mousedown 1 sleep 3.2 mouseup 1 sleep 4 mousemove_relative -- -75 -60
still range
xdotool key Escape c x

click 211 16
click 46 97 && click 248 191
click 46 121 && click 180 191 && xdotool type aek && sleep 0.3 && xdotool key Return
click 573 51 && sleep 4 && xdotool mousemove 150 650
still compare
click 278 16 && xdotool mousemove 150 360 sleep 0.5 key space
still learn
kill "${started[1]}"

# `cargo build --examples` makes the example game. Bevy's standard material is slow without a graphics card.
BEVY_ASSET_ROOT=$root "$(dirname "$program")/examples/first_person" 2>/dev/null &
started+=($!)
xdotool search --sync --name first_person sleep 12 windowfocus --sync
xdotool mousemove 640 360 click 1 sleep 2 mousedown 1 sleep 7 mouseup 1 sleep 4
import -window root -crop 1040x460+120+0 "PNG24:$images/example.png"

convert -delay 10 ./*.xwd -scale 800x +dither +remap -layers Optimize "$images/range.gif"
