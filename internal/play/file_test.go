package play

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/playerdb"
)

func withPlayers(path string) func(*Config) { return func(c *Config) { c.Players = path } }

func TestBackupWhileServing(t *testing.T) {
	s := newSite(t)
	m := s.registered("ada").deal("hard")
	operator, err := playerdb.OpenExisting(t.Context(), s.config.Players)
	must(t, err)
	defer operator.Close()
	backup := filepath.Join(t.TempDir(), "it's a backup.db")
	for _, c := range m.blanks[:2] { // The second replaces the first.
		m.do("moves", m.right(c))
		must(t, operator.Backup(t.Context(), backup, false))
	}
	want := m.Board
	m.finish()

	for _, path := range []string{s.config.Players, s.config.Corpus} {
		if operator.Backup(t.Context(), path, false) == nil {
			t.Errorf("a backup replaced %s", path)
		}
	}
	files, err := os.ReadDir(filepath.Dir(backup))
	must(t, err)
	equal(t, "files made", len(files), 1)
	for _, path := range []string{backup, s.config.Players} {
		info, err := os.Stat(path)
		must(t, err)
		equal(t, "others may read "+path, info.Mode()&0o077 != 0 && runtime.GOOS != "windows", false)
	}

	m.p.url = newSite(t, withPlayers(backup)).url
	equal(t, "the board in the backup", m.reload().Board, want)
}

// testdata/players-v1.db was written by the first release, and must never be
// made again: every later version has to open it whole.
func TestVersion1OpensWhole(t *testing.T) {
	content, err := os.ReadFile("testdata/players-v1.db")
	must(t, err)
	path := filepath.Join(t.TempDir(), "players.db")
	must(t, os.WriteFile(path, content, 0o600))
	s := newSite(t, withPlayers(path))
	s.wait(time.Hour)
	for table, rows := range map[string]int{
		"users": 2, "logins": 2, "games": 3, "moves": 5, "mistakes": 1, "hints": 1, "hint_states": 1, "dailies": 1, "exercises": 1,
	} {
		equal(t, table, s.count(`SELECT count(*) FROM `+table), rows)
	}

	p := s.visitor()
	me := ask[identity](p, "POST /api/login", credentials("ada", password))
	equal(t, "leaders", p.leaders("band=easy&period=daily"), "ada 25s")
	equal(t, "solved", ask[game.Stats](p, "GET /api/stats", nil).Solved, 1)
	m := p.adopt(ask[game.Game](p, "GET /api/games/"+me.Game, nil))
	equal(t, "board", m.Board.String(), "5316"+classic[4:])
	equal(t, "notes, mistakes, hints, time", [4]int{int(m.Notes[5]), m.Mistakes, m.Hints, int(m.ElapsedMS)}, [4]int{0b1010, 1, 1, 12_000})
	equal(t, "moves after a retry", m.do("moves", object{"cell": 2, "digit": 1, "key": "k"}).Moves, 3)
	equal(t, "the board after the hint's rewind", m.do("moves", object{"cells": m.hint().Rewind}).Board.String(), "53.6"+classic[4:])
}
