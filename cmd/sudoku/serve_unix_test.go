//go:build unix

package main

import "testing"

func TestServeSaysThatItsFolderIsReadOnly(t *testing.T) {
	w := newWorkplace(t)
	w.run("sudoku generate --band easy --count 1", "")
	const serve = "! ./sudoku serve --addr 127.0.0.1:0"
	w.want(w.withoutRights(serve), "players.db: the folder . is read-only")
	w.want(w.withoutRights(serve+" --corpus new.db"), "cannot make a starter corpus: the folder . is read-only")
}
