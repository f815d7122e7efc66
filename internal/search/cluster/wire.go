package cluster

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"time"
	"unicode"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// The headers are all that programs of different versions must agree on. The
// body of a shard is a [shard.Shard] in JSON.
const (
	versionHeader = "Sudoku-Version" // the sender's [shard.Version]
	shardHeader   = "Sudoku-Shard"   // the shard's name, which a result echoes
	workerHeader  = "Sudoku-Worker"  // who sent a result
	outcomeHeader = "Sudoku-Outcome"
)

// The outcomes of a shard.
const (
	done    = "done"    // the body is a wireResult
	failed  = "failed"  // the body says why
	refused = "refused" // the worker has another version
	dropped = "dropped" // the worker let go of it, and says so only if it is stopping
)

// A wireResult has no IDs or families: the collector works them out for itself.
type wireResult struct {
	Puzzles []wirePuzzle
	Tallies []shard.Tally
	Time    [shard.Stages]time.Duration
}

// A wirePuzzle has short keys and packed counts, so that the
// largest result fits in a message.
type wirePuzzle struct {
	Puzzle   puzzle.Puzzle `json:"p"`
	Solution string        `json:"s"`
	Symmetry grid.Symmetry `json:"y"`

	Scores    [3]rating.Score  `json:"r"` // ER, EP and ED
	Exact     bool             `json:"x"`
	Technique rating.Technique `json:"t"`
	Effort    int              `json:"e"`
	Counts    []byte           `json:"c"` // see packCounts

	Tags    []byte `json:"g"` // the counts of the simple path
	Hardest uint8  `json:"h"` // 0 if the puzzle has no tags
}

// packCounts writes each count as an unsigned varint, but for the zeros at the end.
func packCounts(counts []uint16) (packed []byte) {
	for _, count := range counts {
		packed = binary.AppendUvarint(packed, uint64(count))
	}
	return bytes.TrimRight(packed, "\x00")
}

func unpackCounts(packed []byte, counts []uint16) error {
	for i := 0; len(packed) > 0; i++ {
		count, size := binary.Uvarint(packed)
		if size <= 0 || count > math.MaxUint16 || i == len(counts) {
			return errors.New("the counts of a puzzle's steps cannot be read")
		}
		counts[i], packed = uint16(count), packed[size:]
	}
	return nil
}

func encodeResult(result *shard.Result) ([]byte, error) {
	wire := wireResult{Tallies: result.Tallies, Time: result.Time}
	for i := range result.Puzzles {
		p, r := &result.Puzzles[i], &result.Puzzles[i].Rating
		wire.Puzzles = append(wire.Puzzles, wirePuzzle{
			Puzzle: p.Puzzle, Solution: p.Puzzle.Rules.Format(&p.Solution), Symmetry: p.Symmetry,
			Scores: [3]rating.Score{r.ER, r.EP, r.ED}, Exact: r.Exact, Technique: r.Technique, Effort: r.Effort,
			Counts: packCounts(r.Counts[:]), Tags: packCounts(p.Tags.Counts[:]), Hardest: uint8(p.Tags.Hardest),
		})
	}
	return json.Marshal(wire)
}

// decodeResult takes the tags for this catalogue's, since the sender has this version.
func decodeResult(body []byte) (*shard.Result, error) {
	var wire wireResult
	if err := json.Unmarshal(body, &wire); err != nil {
		return nil, err
	}
	result := &shard.Result{Tallies: wire.Tallies, Time: wire.Time}
	for i := range wire.Puzzles {
		w := &wire.Puzzles[i]
		if w.Puzzle.Rules == nil {
			return nil, errors.New("a puzzle is missing")
		}
		solution, err := w.Puzzle.Rules.ParseGrid(w.Solution)
		p := teach.Graded{Puzzle: w.Puzzle, Solution: solution, Symmetry: w.Symmetry}
		p.Rating = rating.Rating{
			ER: w.Scores[0], EP: w.Scores[1], ED: w.Scores[2], Exact: w.Exact, Technique: w.Technique, Effort: w.Effort,
		}
		if w.Hardest != 0 {
			p.Tags.Hardest, p.CatalogVersion = catalog.Technique(w.Hardest), catalog.Version
		}
		err = errors.Join(err, unpackCounts(w.Counts, p.Rating.Counts[:]), unpackCounts(w.Tags, p.Tags.Counts[:]))
		if err != nil {
			return nil, err
		}
		result.Puzzles = append(result.Puzzles, p)
	}
	return result, nil
}

// printable makes another machine's words safe for a terminal or a log.
func printable(text string) string {
	const limit = 8 << 10 // room for a panic's stack
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) || r == '\n' || r == '\t' {
			return r
		}
		return unicode.ReplacementChar
	}, text[:min(len(text), limit)])
}
