// Package search owns the making of puzzles to order: what an order asks for
// (order), random puzzles (dig), directed search (climb), the pieces that a run
// is cut into (shard), and their transport to other machines (cluster).
package search
