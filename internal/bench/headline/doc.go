// Package headline holds only benchmarks: the figures of docs/performance.md,
// which time the programs as whole processes, beside whichever peers the
// environment names. "make bench" runs them.
package headline
