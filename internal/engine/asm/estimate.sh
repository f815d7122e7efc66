#!/usr/bin/env bash
# Estimates the speed of the NEON engine against the portable one, with no Arm CPU.
# Usage, from the top of the repository: internal/engine/asm/estimate.sh PUZZLES [CPU...]
#
# QEMU lists each instruction that the solver runs on the puzzles, and llvm-mca
# times the middle of that list on its model of each CPU. The models know nothing of
# caches or of mispredicted branches. Needs Debian's qemu-user and llvm-19.
set -euo pipefail
puzzles=$1
shift
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go build -o "$work/sudoku" ./cmd/sudoku
go tool nm -size "$work/sudoku" | grep -E ' [Tt] example.com/ninefold/(solver|internal/engine/lanes)\.' |
	grep -vE '\.(init|map\.init)' >"$work/symbols"
ranges=$(awk '{ print "0x" $1 "+" $2 }' "$work/symbols" | paste -sd,)
names=$(awk '{ print $4 }' "$work/symbols" | grep -v , | paste -sd,)
llvm-objdump-19 --no-show-raw-insn --disassemble-symbols="$names" "$work/sudoku" >"$work/code"

n=$(wc -l <"$puzzles")
sample=100000

for engine in portable vector; do
	GODEBUG=asyncpreemptoff=1 qemu-aarch64 -singlestep -d exec,nochain -dfilter "$ranges" -D "$work/trace" \
		"$work/sudoku" solve --workers 1 --engine $engine "$puzzles" >/dev/null
	total=$(wc -l <"$work/trace")
	first=$(((total - sample) / 2))
	((first > 0)) || { echo "too few puzzles" >&2; exit 1; }

	# Addresses become one label, and calls plain jumps, since llvm-mca charges a call 100 cycles.
	sed -n "$first,+$((sample - 1))p" "$work/trace" | awk -F/ '
		BEGIN { print "x:" }
		NR == FNR && split($0, parts, /: +\t/) == 2 {
			sub(/^ +/, "", parts[1])
			sub(/0x[0-9a-f]+ <.*/, "x", parts[2])
			sub(/^bl\t/, "b\t", parts[2])
			text[parts[1]] = parts[2]
		}
		NR > FNR {
			sub(/^0+/, "", $2)
			print text[$2]
		}' "$work/code" - >"$work/sample.s"

	printf '%-8s %d instructions a puzzle' $engine $((total / n))
	for cpu; do
		report=$(llvm-mca-19 -mtriple=aarch64 -mcpu="$cpu" -iterations=1 -all-views=0 -summary-view \
			"$work/sample.s" 2>/dev/null)
		awk -v total="$total" -v n="$n" -v cpu="$cpu" '
			/^Instructions:/ { instructions = $2 }
			/^Total Cycles:/ { printf ", %d cycles on %s", $3 / instructions * total / n, cpu }' <<<"$report"
	done
	echo
done
