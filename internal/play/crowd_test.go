package play

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/puzzle"
)

const crowd = 200

// join brings in a crowd, all at once and from one address, each with a game.
func (s *site) join(register bool) []*match {
	matches := make([]*match, crowd)
	var all errgroup.Group
	for i := range matches {
		p := s.visitor()
		all.Go(func() error {
			if register {
				body := credentials(fmt.Sprint("player ", i), password)
				if err := p.try("POST /api/register", body, new(identity)); err != nil {
					return err
				}
			}
			var g game.Game
			err := p.try("POST /api/games", object{"band": deck.Bands()[i%5]}, &g)
			matches[i] = p.adopt(g)
			return err
		})
	}
	must(s.t, all.Wait())
	return matches
}

// play has everyone make up to limit moves, with a hint before the third and a
// pause before each. It checks that the file holds every move, and returns the
// time that each took, in ascending order.
func (s *site) play(matches []*match, limit int, pause time.Duration) []time.Duration {
	times := make([][]time.Duration, len(matches))
	var all errgroup.Group
	for i, m := range matches {
		all.Go(func() error {
			time.Sleep(pause * time.Duration(i) / crowd)
			for n, c := range m.blanks[:min(limit, len(m.blanks))] {
				if n == 2 {
					if err := m.p.try(m.post("hint"), nil, new(game.Hint)); err != nil {
						return err
					}
				}
				time.Sleep(pause)
				start := time.Now()
				if err := m.p.try(m.post("moves"), m.right(c), &m.Game); err != nil {
					return err
				}
				times[i] = append(times[i], time.Since(start))
			}
			return nil
		})
	}
	must(s.t, all.Wait())
	for i, m := range matches {
		want := m.Puzzle.Givens
		for _, c := range m.blanks[:len(times[i])] {
			want[c] = m.solution[c]
		}
		equal(s.t, "board", m.reload().Board, m.boardOf(want))
	}
	sorted := slices.Sorted(slices.Values(slices.Concat(times...)))
	equal(s.t, "moves in the file", s.count(`SELECT count(*) FROM moves`), len(sorted))
	return sorted
}

func TestACrowdLosesNoMove(t *testing.T) {
	s := newSite(t)
	equal(t, "moves", len(s.play(s.join(false), 4, 0)), 4*crowd)
}

// BenchmarkCrowd has 200 players register at once and play a whole game each,
// over loopback and with every move synced to the disk. It fails on any error
// or lost move. "paced" players make four moves a second, and "flat-out" ones
// do not pause at all, which makes the latency that of a queue of 200.
func BenchmarkCrowd(b *testing.B) {
	for name, pause := range map[string]time.Duration{"paced": 250 * time.Millisecond, "flat-out": 0} {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				b.StopTimer()
				s := newSite(b, realClock)
				matches := s.join(true)
				b.StartTimer()
				times = append(times, s.play(matches, 81, pause)...)
			}
			slices.Sort(times)
			b.ReportMetric(float64(len(times))/b.Elapsed().Seconds(), "moves/s")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

// BenchmarkDeal picks puzzles from corpora of 10,000 and 1,000,000 in turn, as
// the server does: opening the file each time.
func BenchmarkDeal(b *testing.B) {
	var decks [2]*deck.Deck
	for i, size := range []int{10_000, 1_000_000} {
		path := filepath.Join(b.TempDir(), "corpus.db")
		for first := 0; first < size; first += 200_000 {
			storetest.Add(b, path, store.Run{}, storetest.Synthetic(first, min(size, 200_000)))
		}
		var err error
		decks[i], err = deck.New(b.Context(), path)
		must(b, err)
	}
	var spent [2]time.Duration
	for n := 0; b.Loop(); n++ {
		for i, d := range decks {
			start := time.Now()
			_, err := d.Deal(b.Context(), puzzle.Kind{}, deck.Bands()[n%5], func(string) (int, error) { return 0, nil })
			spent[i] += time.Since(start)
			must(b, err)
		}
	}
	b.ReportMetric(float64(spent[0].Microseconds())/float64(b.N), "µs/deal-10k")
	b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/deal-1M")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "1M/10k")
}

// launch starts the real program, and returns it and its address once it serves.
func launch(t *testing.T, program string, args ...string) (*exec.Cmd, string) {
	server := exec.CommandContext(t.Context(), program, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	stderr, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test has killed it.
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if _, url, found := strings.Cut(lines.Text(), " at "); found {
			go io.Copy(io.Discard, stderr) //nolint:errcheck // It ends with the process.
			return server, url
		}
		t.Log(lines.Text())
	}
	t.Fatal("the server did not start")
	return nil, ""
}

func TestAcknowledgedMovesSurviveAKill(t *testing.T) {
	program := testenv.Build(t, "sudoku")
	corpus, players := storetest.Create(t, testPuzzles(t)), filepath.Join(t.TempDir(), "players.db")
	args := []string{"--corpus", corpus, "--players", players}
	server, url := launch(t, program, args...)
	var matches []*match
	for range 8 {
		matches = append(matches, newPlayer(t, url).deal("hard"))
	}
	// The first player to make ten moves kills the server under the others.
	var all sync.WaitGroup
	for _, m := range matches {
		all.Go(func() {
			for _, c := range m.blanks[:10] {
				if m.p.try(m.post("moves"), m.right(c), &m.Game) != nil {
					return
				}
			}
			_ = server.Process.Kill() // Another player may have been first.
		})
	}
	all.Wait()
	equal(t, "someone made ten moves", slices.ContainsFunc(matches, func(m *match) bool { return m.Moves == 10 }), true)

	_, url = launch(t, program, args...)
	for _, m := range matches {
		m.p.url = url
		acknowledged := m.blanks[:m.Moves]
		m.reload()
		for _, c := range acknowledged {
			equal(t, "an acknowledged digit", m.Board[c], puzzle.Symbol(m.solution[c]))
		}
	}
}
