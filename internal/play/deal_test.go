package play

import (
	"os"
	"testing"
	"time"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

func TestNoRepeatWhileOthersRemain(t *testing.T) {
	p := newSite(t).visitor()
	for _, band := range rating.Bands() {
		dealt := map[puzzle.Puzzle]int{}
		for round := 1; round <= 2; round++ {
			for range perBand {
				m := p.deal(band.String())
				dealt[m.Puzzle]++
				equal(t, "times dealt", dealt[m.Puzzle], round)
				equal(t, "band", m.Band, band.String())
			}
		}
	}
}

func TestTheCorpusGrowsAndIsReplacedUnderTheServer(t *testing.T) {
	easy, hard := realOf(t, rating.Easy, 2), realOf(t, rating.Hard, 1)
	s := newSite(t, withCorpus(t, easy[:1]))
	p := s.visitor()
	m := p.deal("easy")
	contains(t, p.want(404, "POST /api/games", object{"band": "hard"}).body, "no hard puzzles")

	writer, err := store.OpenWriter(t.Context(), s.config.Corpus)
	must(t, err)
	run, err := writer.StartRun(t.Context(), store.Run{Started: storetest.Night})
	must(t, err)
	storetest.Commit(t, writer, run, easy[1:])
	equal(t, "the puzzle dealt while the nightly job runs", p.deal("easy").Puzzle, easy[1].Puzzle)
	must(t, writer.Close())

	must(t, os.Remove(s.config.Corpus))
	p.want(503, "POST /api/games", object{"band": "easy"})
	m.do("moves", m.right(m.blanks[0])).hint()

	must(t, os.Rename(storetest.Create(t, hard), s.config.Corpus))
	equal(t, "the puzzle dealt from the new file", p.deal("hard").Puzzle, hard[0].Puzzle)
	equal(t, "a game from the old file completes", m.finish().Completed, true)
}

func TestDailyPuzzle(t *testing.T) {
	easy := realOf(t, rating.Easy, 4)
	s := newSite(t, withCorpus(t, easy[:1]))
	daily := object{"band": "easy", "daily": true}
	first := s.visitor().begin(daily)
	equal(t, "day", first.Day, "2026-03-10")

	storetest.Add(t, s.config.Corpus, store.Run{}, easy[1:])
	s.wait(11 * time.Hour)
	equal(t, "another player's puzzle, from a larger corpus", s.visitor().begin(daily).Puzzle, first.Puzzle)
	equal(t, "the game on asking again", first.finish().p.begin(daily).ID, first.ID)

	p := s.visitor()
	for range 3 {
		equal(t, "the daily was dealt before other fresh puzzles", p.deal("easy").Puzzle == first.Puzzle, false)
	}
	days := map[puzzle.Puzzle]bool{first.Puzzle: true}
	for range 3 {
		s.wait(24 * time.Hour)
		days[first.p.begin(daily).Puzzle] = true
	}
	equal(t, "different puzzles in four days", len(days), 4)
}

func TestTheDailyIsOneThatNobodyHasMet(t *testing.T) {
	easy := realOf(t, rating.Easy, perBand)
	for fresh := range easy {
		s := newSite(t, withCorpus(t, easy[(fresh+1)%perBand:][:1]))
		s.visitor().want(200, "POST /api/practice", object{"technique": "hidden-single"})
		for _, met := range []int{fresh + 2, fresh + 3} {
			s.visitor().begin(object{"puzzle": *easy[met%perBand].Puzzle.Givens.Classic()})
		}
		must(t, os.Rename(storetest.Create(t, easy), s.config.Corpus))
		m := s.visitor().begin(object{"band": "easy", "daily": true})
		equal(t, "the daily", m.Puzzle, easy[fresh].Puzzle)
	}
}
