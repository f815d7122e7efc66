package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage"
)

// maxSetSize bounds the memory of a set. A larger file or band is sampled.
const maxSetSize = 1_000_000

// FileSet reads a set from a file in any format that the project knows, or from
// stdin if the path is "-". Each fault in it goes to stderr, and any fault is an
// error: results on part of a file would be quoted as results on the file.
func FileSet(ctx context.Context, path string, stdin io.Reader, stderr io.Writer) (*Set, error) {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if path == "-" {
		name = puzzlefile.StdinName
	}
	set := &Set{Name: printable(cmp.Or(name, path))}
	input := &puzzlefile.Input{
		Files: []string{path}, Stdin: stdin, Stderr: stderr, Readers: storage.Readers(), Variants: true,
	}
	random, seen := rand.New(rand.NewPCG(samplingSeed, 0)), 0
	var file, origin string
	err := input.Batches(ctx, 1024, func(b *puzzlefile.Batch) error {
		for i := range b.Len() {
			if b.Place(i).File != file {
				file, origin = b.Place(i).File, printable(b.Place(i).File)+":"
			}
			seen++
			p := &source{puzzle: b.Puzzle(i), origin: origin, line: b.Place(i).Line}
			if seen <= maxSetSize {
				set.puzzles = append(set.puzzles, p)
			} else if at := random.IntN(seen); at < maxSetSize {
				set.puzzles[at] = p
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case input.Faults() > 0:
		return nil, fmt.Errorf("%s cannot be a set until it reads without a fault", path)
	case seen == 0:
		return nil, fmt.Errorf("%s holds no puzzles", path)
	}
	return set, nil
}

// DistinguishNames numbers the sets that would share a name, such as a/x.txt
// and b/x.txt.
func DistinguishNames(sets []*Set) {
	taken := map[string]bool{}
	for _, set := range sets {
		for base, n := set.Name, 2; taken[set.Name]; n++ {
			set.Name = fmt.Sprintf("%s-%d", base, n)
		}
		taken[set.Name] = true
	}
}
