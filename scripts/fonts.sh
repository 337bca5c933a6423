#!/usr/bin/env bash
# Makes fonts/ from a release of Inter (https://rsms.me/inter), keeping the scripts and signs that the range can show.
# It needs `pip install fonttools brotli`.
# Usage: scripts/fonts.sh FOLDER    (with Inter-Regular.woff2 and Inter-SemiBold.woff2 in it)
set -euo pipefail
fonts=$(cd "$(dirname "$0")/../fonts" && pwd)
latin=20-7E,A0-24F,1E00-1EFF
greek_and_cyrillic=370-3FF,400-4FF
signs=2010-205E,2070-209F,20AC,2116,2122,2150-215F,2190-2199,2200-22FF,2318,25A0-25FF,2713,2717
for weight in Regular SemiBold; do
    font=$fonts/Inter-$weight.ttf
    fonttools ttLib.woff2 decompress "$1/Inter-$weight.woff2" -o "$font"
    pyftsubset "$font" --unicodes="$latin,$greek_and_cyrillic,$signs" --layout-features=kern --no-hinting \
        --notdef-outline --name-IDs='*' --output-file="$font"
done
