package store

import (
	"context"
	"database/sql"
	"fmt"

	"example.com/ninefold/internal/teach"
)

// A Quota is one order of a run, as far as the store needs to know it.
type Quota struct {
	Key      string // what it asks for; with the seed, it names a stream of shards
	Count    int    // how many new puzzles the run is to deliver
	Patience int64  // how much work without a new puzzle ends it; 0 for no end
}

// Progress tells how far a quota has come.
type Progress struct {
	// Where the stream goes on. This belongs to the seed, and outlives the run.
	NextShard uint64
	Taken     int // puzzles of NextShard that are dealt with: a quota can fill in mid-shard

	// What this run has done.
	Delivered, Repeats int
	Work               int64
	Idle               int64 // work since the last new puzzle
}

// Ended reports whether a quota that has come so far is full or given up.
func (q Quota) Ended(p Progress) bool {
	return p.Delivered >= q.Count || q.Patience > 0 && p.Idle >= q.Patience
}

// A Shard is one numbered piece of a quota's stream.
type Shard struct {
	Number  uint64
	Puzzles []teach.Graded
	Work    int64 // in the unit of Quota.Patience

	// Wanted, if not nil, is asked about each puzzle that the quota has room for. One
	// that is not wanted is passed over.
	Wanted func(i int) bool
}

// A Receipt tells what became of a shard.
type Receipt struct {
	Added    []int // indexes into Shard.Puzzles of those now stored
	Repeats  []int // indexes of those that the corpus had
	Progress Progress
}

// Progress returns the committed progress of a quota in a run. For a new run,
// only the place in the stream can be other than zero.
func (s *Store) Progress(ctx context.Context, run Run, key string) (p Progress, err error) {
	err = s.read(ctx, func(db *sql.DB) (err error) {
		p, err = scanProgress(db.QueryRowContext(ctx, progressQuery, seedText(run.Seed), run.ID, key))
		return err
	})
	return p, err
}

const progressQuery = `
	SELECT coalesce(next_shard, 0), coalesce(taken, 0),
	       coalesce(delivered, 0), coalesce(repeats, 0), coalesce(work, 0), coalesce(idle, 0)
	FROM (SELECT 1)
	LEFT JOIN ledger AS l ON l.seed = ?1 AND l.quota = ?3
	LEFT JOIN run_quotas AS q ON q.run = ?2 AND q.quota = ?3`

func scanProgress(row *sql.Row) (p Progress, err error) {
	err = row.Scan(&p.NextShard, &p.Taken, &p.Delivered, &p.Repeats, &p.Work, &p.Idle)
	return p, err
}

// Take adds a shard's puzzles in order until the quota is full, and moves the
// ledger. A quota's shards must come in number order. One that was taken
// before, or that comes after the quota has ended, changes nothing.
func (b *Batch) Take(quota Quota, shard Shard) (Receipt, error) {
	p, err := b.progressOf(quota.Key)
	if err != nil {
		return Receipt{}, err
	}
	if shard.Number < p.NextShard || quota.Ended(p) {
		return Receipt{Progress: p}, nil
	}
	if shard.Number > p.NextShard {
		err := fmt.Errorf("quota %s: shard %d came before shard %d", quota.Key, shard.Number, p.NextShard)
		return Receipt{}, b.fail(err)
	}

	var receipt Receipt
	for p.Taken < len(shard.Puzzles) && p.Delivered < quota.Count {
		var queued []int
		for room := min(insertSize, quota.Count-p.Delivered); p.Taken < len(shard.Puzzles) && len(queued) < room; p.Taken++ {
			if shard.Wanted == nil || shard.Wanted(p.Taken) {
				b.queue(&shard.Puzzles[p.Taken])
				queued = append(queued, p.Taken)
			}
		}
		rows, err := b.flush()
		if err != nil {
			return Receipt{}, err
		}
		for i := range rows {
			if rows[i].Seq != 0 {
				p.Delivered++
				receipt.Added = append(receipt.Added, queued[i])
			} else {
				p.Repeats++
				receipt.Repeats = append(receipt.Repeats, queued[i])
			}
		}
	}
	if p.Taken >= len(shard.Puzzles) {
		p.NextShard, p.Taken = p.NextShard+1, 0
	}
	p.Work += shard.Work
	p.Idle += shard.Work
	if len(receipt.Added) > 0 {
		p.Idle = 0
	}
	b.progress[quota.Key], receipt.Progress = p, p
	return receipt, nil
}

func (b *Batch) progressOf(key string) (Progress, error) {
	if p, ok := b.progress[key]; ok {
		return p, nil
	}
	p, err := scanProgress(b.tx.QueryRow(progressQuery, seedText(b.run.Seed), b.run.ID, key))
	return p, b.fail(err)
}

func (b *Batch) saveProgress() error {
	for key, p := range b.progress {
		err := insert(b.tx, "REPLACE INTO ledger", seedText(b.run.Seed), key, p.NextShard, p.Taken)
		if err == nil {
			err = insert(b.tx, "REPLACE INTO run_quotas", b.run.ID, key, p.Delivered, p.Repeats, p.Work, p.Idle)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
