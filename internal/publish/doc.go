// Package publish holds what takes puzzles out of a corpus: choosing them,
// editions, tables and data sets (export), and books and images (print).
package publish
