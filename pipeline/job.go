package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/grid"
)

// A request is what a run is asked for.
type request struct {
	quotas  []order.Quota // checked; none, to resume any plan
	exclude []string
}

// A job is a plan together with what its files held when the run began. The
// corpus keeps that too, so a run resumes alike when the files have changed.
type job struct {
	shares   []order.Quota
	starts   map[string]shard.Starts // by their digest
	avoided  idSet                   // the starting puzzles
	excluded idSet                   // the [exclude.Marks] of the excluded puzzles

	digests        []string // of the starts of each of the plan's shares, or ""
	catalogVersion int      // that decided which puzzles meet the orders
}

// prepare reads the files of a plan that is to be run on the corpus at path.
func prepare(ctx context.Context, path string, r request, log io.Writer) (*job, error) {
	shares := sharesOf(r.quotas)
	j := &job{starts: map[string]shard.Starts{}, digests: make([]string, len(shares)), catalogVersion: catalog.Version}
	if err := j.exclude(ctx, path, r.exclude, log); err != nil {
		return nil, err
	}
	if err := j.chooseStarts(ctx, path, shares, log); err != nil {
		return nil, err
	}
	j.setShares(shares)
	return j, nil
}

// exclude leaves out the puzzles of some files and their kin, whose families the corpus at path may know.
func (j *job) exclude(ctx context.Context, path string, files []string, log io.Writer) (err error) {
	set := exclude.Set{}
	add := func(corpus *store.Store) error { return set.AddFiles(ctx, corpus, storage.Readers(), log, files) }
	if len(files) > 0 && exists(path) {
		err = store.Read(ctx, path, add)
	} else {
		err = add(nil)
	}
	j.excluded = j.excluded.with(slices.Collect(maps.Keys(set)))
	return err
}

// leavesOut reports whether a new puzzle is a starting one, an excluded one, or kin to that.
func (j *job) leavesOut(p *teach.Graded) bool {
	return j.avoided.has(p.ID) || len(j.excluded) > 0 && slices.ContainsFunc(exclude.Marks(p), j.excluded.has)
}

// setShares gives the plan's shares their starts. One that has none grows
// its puzzles from random ones.
func (j *job) setShares(shares []order.Quota) {
	for i := range shares {
		o := &shares[i].Order
		o.Starts = j.digests[i]
		if o.HasStarts() && o.Starts == "" {
			o.From = order.FromRandom
		}
	}
	j.shares = join(shares, (*order.Order).Key)
}

// The names of a run's inputs in the corpus.
const (
	ordersInput   = "orders"   // storedOrders, in JSON
	startsInput   = "starts"   // job.starts, in JSON
	avoidedInput  = "avoided"  // the ids in order, 16 bytes each
	excludedInput = "excluded" // likewise
)

// storedOrders is what a plan's text does not say about its orders.
type storedOrders struct {
	Digests        []string
	CatalogVersion int
}

// inputs returns what the corpus must keep beside the plan's text.
func (j *job) inputs() (inputs []store.Input, err error) {
	if len(j.avoided) > 0 {
		inputs = append(inputs, store.Input{Name: avoidedInput, Data: j.avoided.bytes()})
	}
	if len(j.excluded) > 0 {
		inputs = append(inputs, store.Input{Name: excludedInput, Data: j.excluded.bytes()})
	}
	if len(j.starts) > 0 {
		data, err := json.Marshal(j.starts)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, store.Input{Name: startsInput, Data: data})
	}
	if len(j.starts) == 0 && !j.usesCatalog() {
		return inputs, nil
	}
	data, err := json.Marshal(storedOrders{Digests: j.digests, CatalogVersion: j.catalogVersion})
	return append(inputs, store.Input{Name: ordersInput, Data: data, Keep: true}), err
}

func (j *job) usesCatalog() bool {
	return slices.ContainsFunc(j.shares, func(share order.Quota) bool { return share.Order.UsesCatalog() })
}

// restore returns the job of a run. That of a finished run has only its shares.
func restore(ctx context.Context, corpus *store.Writer, run store.Run) (*job, error) {
	shares, err := sharesOfRun(run)
	if err != nil {
		return nil, err
	}
	j := &job{}
	stored := storedOrders{Digests: make([]string, len(shares)), CatalogVersion: catalog.Version}
	for name, into := range map[string]any{ordersInput: &stored, startsInput: &j.starts} {
		data, err := corpus.Input(ctx, run, name)
		if err == nil && data != nil {
			err = json.Unmarshal(data, into)
		}
		if err != nil {
			return nil, fmt.Errorf("the %s of run %d: %w", name, run.ID, err)
		}
	}
	if len(stored.Digests) != len(shares) {
		return nil, fmt.Errorf("the orders of run %d do not match its plan", run.ID)
	}
	j.digests, j.catalogVersion = stored.Digests, catalog.Version
	j.setShares(shares)
	if j.usesCatalog() {
		j.catalogVersion = stored.CatalogVersion
	}
	avoided, err := corpus.Input(ctx, run, avoidedInput)
	excluded, excludedErr := corpus.Input(ctx, run, excludedInput)
	j.avoided, j.excluded = idSetOf(avoided), idSetOf(excluded)
	return j, cmp.Or(err, excludedErr)
}

// An idSet is sorted. It takes a fraction of a map's memory, for sets of millions.
type idSet []grid.ID

func compareIDs(a, b grid.ID) int { return bytes.Compare(a[:], b[:]) }

func (s idSet) with(ids []grid.ID) idSet {
	s = append(s, ids...)
	slices.SortFunc(s, compareIDs)
	return slices.Compact(s)
}

func (s idSet) has(id grid.ID) bool {
	_, found := slices.BinarySearchFunc(s, id, compareIDs)
	return found
}

func (s idSet) bytes() []byte {
	data := make([]byte, 0, len(s)*len(grid.ID{}))
	for i := range s {
		data = append(data, s[i][:]...)
	}
	return data
}

func idSetOf(data []byte) idSet {
	const size = len(grid.ID{})
	s := make(idSet, len(data)/size)
	for i := range s {
		s[i] = grid.ID(data[i*size:])
	}
	return s
}
