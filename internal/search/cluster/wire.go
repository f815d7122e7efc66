package cluster

import (
	"encoding/json"
	"strings"
	"time"
	"unicode"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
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

// A wireResult has no IDs: the collector works them out for itself.
type wireResult struct {
	Puzzles []wirePuzzle
	Rejects [shard.Reasons]int
	Work    int64
	Time    [shard.Stages]time.Duration
}

type wirePuzzle struct {
	Puzzle, Solution grid.Grid
	Symmetry         grid.Symmetry
	Rating           rating.Rating
}

func encodeResult(result *shard.Result) ([]byte, error) {
	wire := wireResult{Puzzles: make([]wirePuzzle, len(result.Puzzles)), Rejects: result.Rejects, Work: result.Work, Time: result.Time}
	for i := range result.Puzzles {
		p := &result.Puzzles[i]
		wire.Puzzles[i] = wirePuzzle{p.Puzzle, p.Solution, p.Symmetry, p.Rating}
	}
	return json.Marshal(wire)
}

func decodeResult(body []byte) (*shard.Result, error) {
	var wire wireResult
	if err := json.Unmarshal(body, &wire); err != nil {
		return nil, err
	}
	result := &shard.Result{Puzzles: make([]schema.Puzzle, len(wire.Puzzles)), Rejects: wire.Rejects, Work: wire.Work, Time: wire.Time}
	for i := range wire.Puzzles {
		p := &wire.Puzzles[i]
		result.Puzzles[i] = schema.Puzzle{Puzzle: p.Puzzle, Solution: p.Solution, Symmetry: p.Symmetry, Rating: p.Rating}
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
