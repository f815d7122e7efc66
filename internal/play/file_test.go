package play

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

func withPlayers(path string) func(*Config) { return func(c *Config) { c.Players = path } }

func TestBackupWhileServing(t *testing.T) {
	s := newSite(t)
	m := s.registered("ada").deal("hard")
	backup := filepath.Join(t.TempDir(), "it's a backup.db")
	for _, c := range m.blanks[:2] { // The second replaces the first.
		m.do("moves", m.right(c))
		must(t, playerdb.Backup(t.Context(), s.config.Players, backup, false))
	}
	want := m.Board
	m.finish()

	for _, path := range []string{s.config.Players, s.config.Corpus} {
		if playerdb.Backup(t.Context(), s.config.Players, path, false) == nil {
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

// fixture returns the path of a copy of a players file in testdata. Each was
// written by the release of its version, and must never be made again: every
// later version has to open it whole.
func fixture(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), "players.db")
	must(t, os.WriteFile(path, contentOf(t, filepath.Join("testdata", name)), 0o600))
	return path
}

func contentOf(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}

func TestABackupLeavesAnOldFileAsItIs(t *testing.T) {
	path, backup := fixture(t, "players-v1.db"), filepath.Join(t.TempDir(), "backup.db")
	before := contentOf(t, path)
	must(t, playerdb.Backup(t.Context(), path, backup, false))
	equal(t, "the file is unchanged", bytes.Equal(contentOf(t, path), before), true)
	const lastByteOfUserVersion = 63
	equal(t, "the backup's version", contentOf(t, backup)[lastByteOfUserVersion], 1)
	equal(t, "moves in the backup", newSite(t, withPlayers(backup)).count(`SELECT count(*) FROM moves`), 5)
}

func TestVersion1OpensWhole(t *testing.T) {
	s := newSite(t, withPlayers(fixture(t, "players-v1.db")))
	s.wait(time.Hour)
	for table, rows := range map[string]int{
		"users": 2, "logins": 2, "games": 3, "moves": 5, "mistakes": 1,
		"hints": 1, "hint_states": 1, "dailies": 1, "exercises": 1,
	} {
		equal(t, table, s.count(`SELECT count(*) FROM `+table), rows)
	}

	p := s.visitor()
	me := ask[identity](p, "POST /api/login", credentials("ada", password))
	equal(t, "leaders", p.leaders("band=easy&period=daily"), "ada 25s")
	equal(t, "solved", ask[game.Stats](p, "GET /api/stats", nil).Solved, 1)
	m := p.adopt(ask[game.Game](p, "GET /api/games/"+me.Game, nil))
	equal(t, "board", string(m.Board), "5316"+classic[4:])
	equal(t, "notes", m.Notes[5], 0b1010)
	equal(t, "mistakes", m.Mistakes, 1)
	equal(t, "hints", m.Hints, 1)
	equal(t, "time", m.ElapsedMS, 12_000)
	equal(t, "moves after a retry", m.do("moves", object{"cell": 2, "digit": 1, "key": "k"}).Moves, 3)
	m.do("moves", object{"changes": m.hint().Rewind})
	equal(t, "the board after the hint's rewind", string(m.Board), "53.6"+classic[4:])
	contains(t, s.showOnlyExercise(p), "So ")
}

func TestVersion2OpensWhole(t *testing.T) {
	s := newSite(t, withPlayers(fixture(t, "players-v2.db")))
	p := s.visitor()
	me := ask[identity](p, "POST /api/login", credentials("ada", password))
	equal(t, "leaders", p.leaders("band=easy&period=daily"), "ada 25s")
	m := p.adopt(ask[game.Game](p, "GET /api/games/"+me.Game, nil))
	equal(t, "board", string(m.Board), "532"+classic[3:])
	equal(t, "Auto-fill", m.AutoFill, true)
	equal(t, "notes, covered and struck in r1c6", [3]int{int(m.Notes[5]), int(m.Covered[5]), int(m.Struck[5])},
		[3]int{0b1010_0000, 0b10, 0b1000})

	shown := m.hint()
	equal(t, "the level of the hint in progress", shown.Level.Level, 2)
	equal(t, "hints", m.Hints, 1)
	equal(t, "the marks that a rewind brings back", shown.RewindTo.Notes[5], 0b1010_0010)
	contains(t, s.showOnlyExercise(p), "So remove")
	equal(t, "the daily is done", p.begin(object{"band": "easy", "daily": true}).Completed, true)
}

func TestVersion3OpensWhole(t *testing.T) {
	s := newSite(t, withPlayers(fixture(t, "players-v3.db")))
	p := s.visitor()
	me := ask[identity](p, "POST /api/login", credentials("ada", password))
	equal(t, "leaders", p.leaders("kind=6x6+killer&band=easy&period=daily"), "ada 25s")
	equal(t, "classic leaders", p.leaders("band=easy"), "")
	daily := p.begin(object{"kind": "6x6+killer", "band": "easy", "daily": true})
	equal(t, "the daily, which the corpus lacks, is done", daily.Completed, true)

	m := p.adopt(ask[game.Game](p, "GET /api/games/"+me.Game, nil))
	equal(t, "kind", m.Kind.String(), "16x16")
	equal(t, "board", m.Board[:3], "5G.")
	equal(t, "notes, covered and struck in r1c3", [3]int{int(m.Notes[2]), int(m.Covered[2]), int(m.Struck[2])},
		[3]int{0b10_0000_0000, 0x8000, 0b1_0000_0000})
	equal(t, "the level of the hint in progress", m.hint().Level.Level, 2)
	contains(t, s.showOnlyExercise(p), "cage")
	equal(t, "exercises with an answer", s.count(`SELECT count(*) FROM exercises WHERE answer IS NOT NULL`), 1)
}

// showOnlyExercise returns the worked answer to the one exercise in the file.
func (s *site) showOnlyExercise(p *player) string {
	var id string
	must(s.t, s.server.db.Reader.QueryRow(`SELECT public_id FROM exercises`).Scan(&id))
	return p.want(200, "POST /api/practice/"+id+"/show", nil).body
}

func TestTheStockOfDailiesIsReadFromAnOldFileAsItIs(t *testing.T) {
	players := fixture(t, "players-v1.db")
	before := contentOf(t, players)
	used, err := playerdb.ReadDailyIDs(t.Context(), players)
	must(t, err)
	equal(t, "dailies", len(used), 1)
	stock, err := deck.DailyStock(t.Context(), storetest.Create(t, realOf(t, rating.Hard, 2)), players)
	must(t, err)
	equal(t, "hard puzzles, of which none has been a daily", stock[puzzle.Kind{}][rating.Hard], 2)
	equal(t, "the file is unchanged", bytes.Equal(contentOf(t, players), before), true)
}

func TestAVersion1CorpusServesUntouched(t *testing.T) {
	corpus := storetest.Fixture(t, "v1.db")
	before := contentOf(t, corpus)
	s := newSite(t, func(c *Config) { c.Corpus = corpus })
	p := s.visitor()
	// Its puzzles are not tagged. One exercise is found by the rated path, and the other made.
	for _, technique := range []string{"hidden-single", "skyscraper"} {
		e := ask[game.Exercise](p, "POST /api/practice", object{"technique": technique})
		equal(t, "the technique", e.Technique.String(), technique)
	}
	listed := ask[struct{ Techniques []game.Technique }](p, "GET /api/techniques", nil).Techniques
	equal(t, "puzzles with a hidden single are counted", listed[0].Puzzles > 0, true)
	equal(t, "a game completes", p.deal("easy").finish().Completed, true)
	s.stop()
	equal(t, "the corpus is unchanged", bytes.Equal(contentOf(t, corpus), before), true)
}
