// Package schema says what a row of a corpus holds. [Columns] is the one list of
// its columns, from which the store makes its SQL, the exports their records, and
// verify its comparisons.
package schema

import "example.com/ninefold/internal/teach"

// A Row is a puzzle as a corpus holds it.
type Row struct {
	teach.Graded

	Extra string // an imported table's other columns: see [EncodeExtra]

	// The store fills these in.
	RaterVersion int
	Run          int64
	Source       string // of the run, if that is an import
	Seq          int64  // the row's number, which grows in the order of adding
}
