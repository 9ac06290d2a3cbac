#!/bin/bash
# Films tuning.gif from the real window. Needs xdotool and ImageMagick.
#     xvfb-run -s '-screen 0 1280x720x24' docs/images/tuning.sh target/release/winded
set -euo pipefail
# Raise this on a slow machine. The film is a time lapse either way.
patience=${PATIENCE:-1}
work=$(mktemp -d)
XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work "$1" watch champion --seed 7 --round 3 --size 1280x720 &
game=$!
trap 'kill $game; rm -r "$work"' EXIT
until window=$(xdotool search --onlyvisible --name 'Winded'); do sleep 1; done
xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
sleep "$((5 * patience))"

frame=1000
point() { x=$1 y=$2; xdotool mousemove "$x" "$y"; }
# FRAMES, SECONDS between them. A capture has no pointer in it, so one is drawn on.
film() {
    for _ in $(seq "$1"); do
        sleep "$2"
        import -window root -crop 1280x720+0+0 +repage miff:- | convert - -fill white -stroke black \
            -draw "translate $x,$y polygon 0,0 0,17 4,13 7,19 10,18 7,12 12,12" "$work/$frame.miff"
        frame=$((frame + 1))
    done
}

point 1155 195; film 5 0.2
xdotool mousedown 1; film 1 1
point 1161 195; film 2 1
xdotool mouseup 1; film 3 0.5
point 1200 420; xdotool key space sleep "$patience"; film 7 "$patience"
xdotool key space; film 14 0.5

convert -delay 35 "$work"/*.miff -delay 250 "$work/$((frame - 1)).miff" \
    +dither -colors 128 -layers optimize "$(dirname "$0")/tuning.gif"
